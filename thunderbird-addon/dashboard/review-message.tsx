import type { VNode } from 'preact';
import type { Tracked } from '../../shared/replies.ts';
import type { Reason } from '../../shared/verdict.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { useCall } from '../ui/use-call.ts';
import { Problem } from './parts.tsx';

const REASONS_SHOWN = 7;

const phraseOf = ({ kind, text }: Reason): string =>
  kind === 'word' ? t('dashReadWord', isolated(text)) : isolated(text);

function Fact({ name, text }: { name: string; text: string }): VNode | null {
  return text ? (
    <>
      <dt class="quiet">{t(name)}</dt>
      <dd>
        <MailText text={text} />
      </dd>
    </>
  ) : null;
}

function Because({ name, reasons }: { name: string; reasons: Reason[] }): VNode | null {
  return reasons.length > 0 ? (
    <>
      <dt class="quiet">{t(name)}</dt>
      <dd>{reasons.slice(0, REASONS_SHOWN).map(phraseOf).join(', ')}</dd>
    </>
  ) : null;
}

/** Text only: nothing here is fetched from the sender, and nothing can be followed. */
export function ReviewMessage({ identity, account }: Tracked): VNode {
  const { reply, error } = useCall('reviewMessage', { identity, account });
  if (!reply)
    return <div class="reading">{error ? <Problem text={error} /> : <p class="quiet">{t('dashReading')}</p>}</div>;
  const { senderName, sender, subject, date, text, isCut, linkHosts, warnings, reasons } = reply;
  const sent = date === null ? '' : new Date(date).toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'short' });
  return (
    <div class="reading">
      {warnings.length > 0 && <p class="notice spam">{t('dashReadWarnings', warnings.join('; '))}</p>}
      <dl>
        <Fact name="dashReadName" text={senderName} />
        <Fact name="dashReadAddress" text={sender} />
        <Fact name="dashReadDate" text={sent} />
        <Fact name="dashReadSubject" text={subject} />
        <Fact name="dashReadLinks" text={linkHosts.join(', ')} />
        <Because name="dashReadRules" reasons={reasons.filter(({ weight }) => weight === 0)} />
        <Because name="dashReadForSpam" reasons={reasons.filter(({ weight }) => weight > 0)} />
        <Because name="dashReadForHam" reasons={reasons.filter(({ weight }) => weight < 0)} />
      </dl>
      <blockquote dir="auto">{text || t('dashReadNoText')}</blockquote>
      <p class="quiet">
        {isCut && t('dashReadCut')} {t('dashReadSafely')}
      </p>
    </div>
  );
}
