import type { VNode } from 'preact';
import type { Inspection } from '../../shared/replies.ts';
import { isExplicit } from '../../shared/verdict.ts';
import { t } from '../lib/i18n.ts';
import { describeVerdict } from '../ui/format.ts';
import { Cautions } from '../ui/grounds.tsx';
import { MailText } from '../ui/mail-text.tsx';
import { Icon } from './icon.tsx';

function remarkOn({ verdict, label, origin, whitelistedBy, blockedBy }: Inspection): string {
  if (label && origin && isExplicit(origin)) return t(`panelMarked_${label}`);
  if (blockedBy) return t('panelBlocked');
  return t(whitelistedBy ? 'panelAllowed' : `panelRemark_${verdict}`);
}

export function ScoreCard({ inspection }: { inspection: Inspection }): VNode {
  const { subject, sender, verdict, cautions } = inspection;
  // A green tick would vouch for a message that shows signs of deceit.
  const isSuspect = verdict === 'ham' && cautions.length > 0;
  const tone = isSuspect ? 'unsure' : verdict;
  const headline = isSuspect ? t('groundsSuspect') : describeVerdict(verdict);
  const score = Math.round(inspection.score);
  return (
    <section class={`card score-card ${tone}`}>
      <h2 class="subject one-line">
        <MailText text={subject || t('panelNoSubject')} />
      </h2>
      <p class="sender one-line muted">
        <MailText text={sender || t('panelNoSender')} />
      </p>
      <p class="visually-hidden" role="status">
        {t('uiScore', score, headline)}
      </p>
      <div class="headline">
        <span class="score" aria-hidden="true">
          {score}
        </span>
        <strong class="verdict" aria-hidden="true">
          <Icon name={tone} />
          {headline}
        </strong>
        <span class="muted">{isSuspect ? t('groundsSuspectRemark') : remarkOn(inspection)}</span>
      </div>
      <Gauge inspection={inspection} />
      <Cautions cautions={cautions} />
    </section>
  );
}

function Gauge({ inspection: { score, threshold, unsureFrom } }: { inspection: Inspection }): VNode {
  const [unsure, spam] = [Math.round(unsureFrom), Math.round(threshold)];
  const style = { '--score': `${score}%`, '--unsure-from': `${unsureFrom}%`, '--threshold': `${threshold}%` };
  const label = t('panelGauge', unsure, spam);
  return (
    <div class="gauge" style={style} role="img" aria-label={label} title={label}>
      <div class="zones" />
      <div class="threshold">{t('panelThreshold', spam)}</div>
      <div class="needle" />
    </div>
  );
}
