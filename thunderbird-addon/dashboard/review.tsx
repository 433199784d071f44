import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ReviewItem, Status } from '../../shared/replies.ts';
import type { Label, Verdict } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { formatTime, isolated } from '../ui/format.ts';
import { ScorePill } from '../ui/score-pill.tsx';
import { MailText } from '../ui/mail-text.tsx';
import { Empty, MessageName, Outcome, Problem } from './parts.tsx';
import { type Action, undoEntries, useAction } from './use-action.ts';
import { useLiveCall } from './use-live-call.ts';

const SHOWN = 200;

const KINDS: Record<ReviewItem['kind'], { text: string; verdict: Verdict }> = {
  unsure: { text: 'dashKindUnsure', verdict: 'unsure' },
  spared: { text: 'dashKindSpared', verdict: 'spam' },
  learned: { text: 'dashKindLearned', verdict: 'spam' },
  junked: { text: 'dashKindJunked', verdict: 'ham' },
  moved: { text: 'dashKindMoved', verdict: 'spam' },
};

const ANSWERS: Record<Label, { key: string; text: string; done: string }> = {
  spam: { key: 'S', text: 'commandSpam', done: 'dashSettledSpam' },
  ham: { key: 'N', text: 'commandHam', done: 'dashSettledHam' },
};

const keyOf = ({ account, identity }: ReviewItem): string => `${identity} ${account}`;
const nameOf = ({ subject }: ReviewItem): string => isolated(subject || t('dashNoSubject'));

interface Settling {
  items: ReviewItem[];
  current: ReviewItem | undefined;
  select: (item: ReviewItem | undefined) => void;
  settle: (item: ReviewItem, label: Label) => void;
  undo: (() => void) | undefined;
}

/** An entry leaves the list at the key press, so that the next press never waits for the mail server. */
function useSettling(listed: ReviewItem[], action: Action): Settling {
  const [answered, setAnswered] = useState<ReviewItem[]>([]);
  const [restored, setRestored] = useState<ReviewItem[]>([]);
  const [selected, setSelected] = useState<string>();
  const undoIds = useRef(new Map<string, number[]>()).current;
  const places = useRef(new Map<string, number>()).current;

  // Lessons shift the agent's order, and a list that reshuffled between two keys would get the wrong answer.
  for (const key of listed.map(keyOf)) if (!places.has(key)) places.set(key, places.size);
  const waiting = new Map([...restored, ...listed].map((item) => [keyOf(item), item]));
  for (const item of answered) waiting.delete(keyOf(item));
  const place = (item: ReviewItem): number => places.get(keyOf(item)) ?? 0;
  const items = [...waiting.values()].sort((a, b) => place(a) - place(b));
  const current = waiting.get(selected ?? '') ?? items[0];

  const select = (item: ReviewItem | undefined): void => setSelected(item && keyOf(item));
  const unanswer = (item: ReviewItem): void => setAnswered((all) => all.filter((other) => other !== item));

  const settle = (item: ReviewItem, label: Label): void => {
    const at = items.indexOf(item);
    select(items[at + 1] ?? items[at - 1]);
    setAnswered((all) => [...all, item]);
    action.run(async () => {
      try {
        const reply = await call('settle', { label, identity: item.identity, account: item.account });
        undoIds.set(keyOf(item), reply.undoIds);
      } catch (error) {
        undoIds.delete(keyOf(item));
        unanswer(item);
        throw error;
      }
      return t(ANSWERS[label].done, nameOf(item));
    });
  };

  const undo = (item: ReviewItem): void => {
    unanswer(item);
    setRestored((all) => [...all, item]);
    select(item);
    action.run(async () => {
      await undoEntries(undoIds.get(keyOf(item)) ?? []);
      return t('dashUnsettled', nameOf(item));
    });
  };

  const last = answered.at(-1);
  return { items, current, select, settle, undo: last && (() => undo(last)) };
}

function useKeys({ items, current, select, settle, undo }: Settling): void {
  useLayoutEffect(() => {
    const step = (by: number): void => select((current && items[items.indexOf(current) + by]) ?? current);
    const moves: Record<string, () => void> = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      Home: () => select(items[0]),
      End: () => select(items.at(-1)),
    };
    const commands: Record<string, (() => void) | undefined> = {
      [ANSWERS.spam.key]: current && (() => settle(current, 'spam')),
      [ANSWERS.ham.key]: current && (() => settle(current, 'ham')),
      U: undo,
    };
    const press = (event: KeyboardEvent): void => {
      const move = moves[event.key];
      const act = move ?? commands[event.key.toUpperCase()];
      if (!act || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      // A key that is held down must not settle the whole list.
      if (move || !event.repeat) act();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

interface EntryProps {
  item: ReviewItem;
  settling: Settling;
  showAccount: boolean;
}

function Entry({ item, settling, showAccount }: EntryProps): VNode {
  const row = useRef<HTMLLIElement>(null);
  const isCurrent = item === settling.current;
  useLayoutEffect(() => {
    if (isCurrent && !row.current?.matches(':focus-within')) row.current?.focus();
  }, [isCurrent]);
  const { text, verdict } = KINDS[item.kind];
  return (
    <li
      ref={row}
      class="across"
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onFocusIn={() => settling.select(item)}
    >
      <ScorePill score={item.score} verdict={verdict} />
      <MessageName {...item} />
      <div class="aside">
        <div>{t(text, isolated(item.folder))}</div>
        <div class="quiet line">
          {showAccount && (
            <>
              <MailText text={item.account} /> ·{' '}
            </>
          )}
          {formatTime(item.at)}
        </div>
      </div>
      {(['spam', 'ham'] as const).map((label) => (
        <button
          key={label}
          type="button"
          tabIndex={isCurrent ? 0 : -1}
          aria-keyshortcuts={ANSWERS[label].key}
          onClick={({ detail: clicks }) => clicks < 2 && settling.settle(item, label)}
        >
          {t(ANSWERS[label].text)}
        </button>
      ))}
    </li>
  );
}

export function Review({ status }: { status: Status }): VNode {
  const { reply, error } = useLiveCall(status, 'review', { limit: SHOWN });
  const action = useAction();
  const settling = useSettling(reply?.items ?? [], action);
  useKeys(settling);
  const { items, undo } = settling;
  return (
    <>
      <p class="lead">{t('dashReviewLead')}</p>
      <Problem text={error} />
      <div class="across">
        <p id="review-keys" class="grow keys quiet">
          {Object.values(ANSWERS).map(({ key, text }) => (
            <span key={key}>
              <kbd>{key}</kbd> {t(text)}{' '}
            </span>
          ))}
          <span>
            <kbd>↑</kbd> <kbd>↓</kbd> {t('dashKeyMove')}{' '}
          </span>
          <span>
            <kbd>U</kbd> {t('dashUndo')}
          </span>
        </p>
        <button type="button" disabled={!undo} aria-keyshortcuts="U" onClick={undo}>
          {t('dashUndo')}
        </button>
      </div>
      {reply && (
        <div class="card flush">
          {items.length === 0 ? (
            <Empty title={t('dashNoReview')} text={t('dashNoReviewText')} />
          ) : (
            <ul class="rows review" aria-label={t('dashReview')} aria-describedby="review-keys">
              {items.map((item) => (
                <Entry key={keyOf(item)} item={item} settling={settling} showAccount={status.accounts.length > 1} />
              ))}
            </ul>
          )}
        </div>
      )}
      {reply && reply.total > SHOWN && <p class="quiet">{t('dashReviewMore', reply.total - SHOWN)}</p>}
      <Outcome action={action} />
    </>
  );
}
