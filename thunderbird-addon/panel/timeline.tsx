import type { VNode } from 'preact';
import type { Inspection } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { describeEntry, describeLesson, formatTime } from '../ui/format.ts';
import { type Act, UndoButton } from './receipt-bar.tsx';

const ENTRIES_SHOWN = 4;

export function Timeline({ inspection, act }: { inspection: Inspection; act: Act }): VNode {
  const { history, firstSeen, undoIds, subject, label, origin } = inspection;
  const untouched = label && origin ? describeLesson(label, origin) : t(firstSeen ? 'panelLeft' : 'panelUnseen');
  return (
    <section class="timeline">
      <div class="section-head">
        <h2>{t('panelHistory')}</h2>
        {undoIds.length > 0 && <UndoButton what={{ kind: 'history', ids: undoIds }} about={subject} act={act} />}
      </div>
      <ul>
        {history.slice(0, ENTRIES_SHOWN).map((entry) => (
          <Step key={entry.id} at={entry.at} text={describeEntry(entry)} undone={entry.undoneAt !== null} />
        ))}
        {history.length === 0 && <Step at={firstSeen} text={untouched} undone={false} />}
      </ul>
    </section>
  );
}

function Step({ at, text, undone }: { at: number | null; text: string; undone: boolean }): VNode {
  return (
    <li>
      <span class={undone ? 'muted' : ''}>{undone ? t('panelEntryUndone', text) : text}</span>
      {at !== null && (
        <time class="muted" dateTime={new Date(at).toISOString()}>
          {formatTime(at)}
        </time>
      )}
    </li>
  );
}
