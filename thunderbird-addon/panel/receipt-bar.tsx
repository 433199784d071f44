import type { VNode } from 'preact';
import { printable } from '../../shared/wording.ts';
import { type Deed, type Receipt, type Undo, withdrawReceipt } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { MailText } from '../ui/mail-text.tsx';
import { Icon, IconButton } from './icon.tsx';

export type Act = (deed: Deed) => void;

export function UndoButton({ what, about, act }: { what: Undo; about?: string; act: Act }): VNode {
  return (
    <button type="button" class="undo" onClick={() => act({ kind: 'undo', what, about })}>
      <Icon name="undo" />
      {t('panelUndo')}
    </button>
  );
}

export function ReceiptBar({ receipt, act }: { receipt: Receipt; act: Act }): VNode {
  const { tone = '', title, about = '', scores, note, undo } = receipt;
  const [before, after] = scores ? [Math.round(scores.before), Math.round(scores.after)] : [0, 0];
  return (
    <div class={`receipt-bar ${tone}`}>
      <strong>{title}</strong>
      <p class="receipt-detail">
        <span class="one-line muted">
          <MailText text={about} />
        </span>
        {before !== after && (
          <span class="receipt-scores" role="img" aria-label={t('panelChange', before, after)}>
            {before} → <b>{after}</b>
          </span>
        )}
        {undo && <UndoButton what={undo} about={about} act={act} />}
      </p>
      {note && <p class="receipt-note">{printable(note)}</p>}
      <IconButton name="close" label={t('panelDismiss')} onClick={() => void withdrawReceipt()} />
    </div>
  );
}
