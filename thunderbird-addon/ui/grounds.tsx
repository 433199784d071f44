import './grounds.css';
import type { VNode } from 'preact';
import { describeFact, factsOf } from '../../shared/facts.ts';
import type { Reason } from '../../shared/verdict.ts';
import { printable } from '../../shared/wording.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from './format.ts';

export const quoted = (phrase: string): string => t('groundsQuote', isolated(phrase));

export function Cautions({ cautions }: { cautions: string[] }): VNode | null {
  if (cautions.length === 0) return null;
  return (
    <div class="cautions notice unsure">
      <strong>{t('groundsCaution')}</strong>
      <ul>
        {cautions.map((caution) => (
          <li key={caution}>{caution}</li>
        ))}
      </ul>
    </div>
  );
}

export function Facts({ reasons, cautions = [] }: { reasons: Reason[]; cautions?: string[] }): VNode {
  return (
    <ul class="facts">
      {factsOf(reasons, cautions).map((fact) => (
        <li key={fact.text} class={fact.side ?? 'rule'}>
          <span class="sign" role="img" aria-label={t(`groundsSign_${fact.side ?? 'rule'}`)} />
          <span>{describeFact({ ...fact, text: printable(fact.text) }, quoted)}</span>
        </li>
      ))}
    </ul>
  );
}
