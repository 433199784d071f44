import './evidence.css';
import type { VNode } from 'preact';
import type { Inspection } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { Facts } from '../ui/grounds.tsx';
import { Weights } from '../ui/weights.tsx';

export function Evidence({ inspection }: { inspection: Inspection }): VNode {
  const { summary, cautions, reasons, fields } = inspection;
  return (
    <section class="evidence" aria-label={t('groundsWhy')}>
      <p class="summary">{summary}</p>
      <Facts reasons={reasons} cautions={cautions} />
      <Weights reasons={reasons} fields={fields} />
    </section>
  );
}
