import './weights.css';
import type { VNode } from 'preact';
import { capitalised } from '../../shared/facts.ts';
import { type Explanation, FIELDS } from '../../shared/verdict.ts';
import { printable } from '../../shared/wording.ts';
import { t } from '../lib/i18n.ts';
import { quoted } from './grounds.tsx';

interface Row {
  name: string;
  weight: number;
}

/** All that went into a score, behind one click. */
export function Weights({ reasons, fields }: Explanation): VNode {
  const weighed = reasons
    .filter(({ kind }) => kind !== 'rule')
    .map(({ kind, text, weight }) => ({ name: kind === 'word' ? quoted(text) : capitalised(printable(text)), weight }));
  const parts = FIELDS.map((field) => ({ name: t(`groundsField_${field}`), weight: fields[field] }));
  return (
    <details class="weights">
      <summary>{t('groundsWeights')}</summary>
      <Bars title={t('groundsEach')} rows={weighed} />
      <Bars title={t('groundsFields')} rows={parts} />
    </details>
  );
}

/** Bars that grow from a middle line: one way for ham, the other for spam. The weightiest fills its side. */
function Bars({ title, rows }: { title: string; rows: Row[] }): VNode {
  const most = Math.max(...rows.map(({ weight }) => Math.abs(weight))) || 1;
  return (
    <div class="bars">
      <div class="bars-head">
        <strong>{title}</strong>
        <span class="axis" aria-hidden="true">
          <span class="ham">{t('groundsAxis_ham')}</span>
          <span class="spam">{t('groundsAxis_spam')}</span>
        </span>
      </div>
      <ul>
        {rows.map(({ name, weight }, index) => (
          <li key={index}>
            <span class="name">{name}</span>
            <Bar weight={weight} most={most} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Bar({ weight, most }: { weight: number; most: number }): VNode {
  const side = weight > 0 ? 'spam' : 'ham';
  const label = t(`groundsPull_${side}`, Math.abs(weight).toFixed(2));
  const style = { '--length': `${(50 * Math.abs(weight)) / most}%` };
  return <span class={`bar ${side}`} style={style} role="img" aria-label={label} title={label} />;
}
