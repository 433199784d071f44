import type { VNode } from 'preact';
import type { Verdict } from '../../shared/verdict.ts';
import { t } from '../lib/i18n.ts';
import { describeVerdict } from './format.ts';

/** Good mail draws no attention: its score has no colour. */
export function ScorePill({ score, verdict }: { score: number; verdict: Verdict }): VNode {
  const shown = Math.round(score);
  const label = t('uiScore', shown, describeVerdict(verdict));
  return (
    <span class={`score-pill ${verdict === 'ham' ? '' : verdict}`} role="img" aria-label={label} title={label}>
      {shown}
    </span>
  );
}
