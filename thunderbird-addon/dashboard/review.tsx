import './review.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { JuncoError } from '../../shared/errors.ts';
import type { Heading, ReviewItem, Status, Tracked } from '../../shared/replies.ts';
import type { Label, Verdict } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { folderName } from '../lib/folder-names.ts';
import { t } from '../lib/i18n.ts';
import { formatTime, isolated } from '../ui/format.ts';
import { ScorePill } from '../ui/score-pill.tsx';
import { MailText } from '../ui/mail-text.tsx';
import { useLoad } from '../ui/use-call.ts';
import { Empty, Outcome, Problem } from './parts.tsx';
import { ReviewMessage } from './review-message.tsx';
import { TheRest } from './review-rest.tsx';
import { type Action, undoEntries, useAction } from './use-action.ts';
import { useLiveCall } from './use-live-call.ts';

const SHOWN = 200;

const KINDS: Record<ReviewItem['kind'], { text: string; verdict: Verdict }> = {
  unsure: { text: 'dashKindUnsure', verdict: 'unsure' },
  spared: { text: 'dashKindSpared', verdict: 'spam' },
  learned: { text: 'dashKindLearned', verdict: 'spam' },
  junked: { text: 'dashKindJunked', verdict: 'unsure' },
  moved: { text: 'dashKindMoved', verdict: 'spam' },
};

const ANSWERS: Record<Label, { key: string; text: string; done: string }> = {
  spam: { key: 'S', text: 'commandSpam', done: 'dashSettledSpam' },
  ham: { key: 'N', text: 'commandHam', done: 'dashSettledHam' },
};

const trackedOf = ({ account, identity }: Tracked): Tracked => ({ account, identity });
const keyOf = ({ account, identity }: Tracked): string => `${identity} ${account}`;
const nameOf = ({ subject }: ReviewItem): string => isolated(subject || t('dashNoSubject'));

/** One act, which one undo takes back. Its ids are filled in when the agent has replied. */
interface Answer {
  items: ReviewItem[];
  undoIds: number[];
}

interface Settling {
  items: ReviewItem[];
  current: ReviewItem | undefined;
  select: (item: ReviewItem | undefined) => void;
  settle: (item: ReviewItem, label: Label) => void;
  settleRest: (items: ReviewItem[]) => void;
  /** Whether the current entry shows its message. */
  reading: boolean;
  read: (item: ReviewItem) => void;
  undo: (() => void) | undefined;
}

/** An entry leaves the list at the key press, so that the next press never waits for the mail server. */
function useSettling(listed: ReviewItem[], action: Action): Settling {
  const [answers, setAnswers] = useState<Answer[]>([]);
  const [reading, setReading] = useState(false);
  const [restored, setRestored] = useState<ReviewItem[]>([]);
  const [selected, setSelected] = useState<string>();
  const places = useRef(new Map<string, number>()).current;

  // Lessons shift the agent's order, and a list that reshuffled between two keys would get the wrong answer.
  for (const key of listed.map(keyOf)) if (!places.has(key)) places.set(key, places.size);
  const waiting = new Map([...restored, ...listed].map((item) => [keyOf(item), item]));
  for (const item of answers.flatMap((answer) => answer.items)) waiting.delete(keyOf(item));
  const place = (item: ReviewItem): number => places.get(keyOf(item)) ?? 0;
  const items = [...waiting.values()].sort((a, b) => place(a) - place(b));
  const current = waiting.get(selected ?? '') ?? items[0];

  const select = (item: ReviewItem | undefined): void => setSelected(item && keyOf(item));
  const unanswer = (some: ReviewItem[]): void =>
    setAnswers((all) =>
      all
        .map((answer) => ({ ...answer, items: answer.items.filter((item) => !some.includes(item)) }))
        .filter((answer) => answer.items.length > 0),
    );

  const answer = (some: ReviewItem[], send: (undoIds: number[]) => Promise<string>): void => {
    const undoIds: number[] = [];
    setAnswers((all) => [...all, { items: some, undoIds }]);
    action.run(() =>
      send(undoIds).catch((error) => {
        if (undoIds.length === 0) unanswer(some);
        throw error;
      }),
    );
  };

  const settle = (item: ReviewItem, label: Label): void => {
    const at = items.indexOf(item);
    select(items[at + 1] ?? items[at - 1]);
    answer([item], async (undoIds) => {
      undoIds.push(...(await call('settle', { label, ...trackedOf(item) })).undoIds);
      return t(ANSWERS[label].done, nameOf(item));
    });
  };

  const settleRest = (rest: ReviewItem[]): void =>
    answer(rest, async (undoIds) => {
      const { settled, moved, skipped, undoIds: ids } = await call('settleRest', { items: rest.map(trackedOf) });
      undoIds.push(...ids);
      if (!skipped[0]) return t('dashRestDone', settled, moved);
      unanswer(rest.filter((item) => skipped.some((other) => keyOf(other) === keyOf(item))));
      throw new JuncoError(t('dashRestSkipped', settled, skipped.length, skipped[0].why));
    });

  const undo = ({ items: some, undoIds }: Answer): void => {
    unanswer(some);
    setRestored((all) => [...all, ...some]);
    const [first] = some;
    select(first);
    action.run(async () => {
      await undoEntries(undoIds);
      return first && some.length === 1 ? t('dashUnsettled', nameOf(first)) : t('dashRestUndone', some.length);
    });
  };

  const read = (item: ReviewItem): void => {
    setReading(!reading || item !== current);
    select(item);
  };

  const last = answers.at(-1);
  return { items, current, reading, select, read, settle, settleRest, undo: last && (() => undo(last)) };
}

function useKeys({ items, current, select, read, settle, undo }: Settling): void {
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
      R: current && (() => read(current)),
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

/** Asks the mail server about each entry once. Until it answers, an entry goes without a name and a date. */
function useHeadings(items: ReviewItem[]): Map<string, Heading> {
  const known = useRef(new Map<string, Heading>()).current;
  const load = async (): Promise<void> => {
    const unknown = items.filter((item) => !known.has(keyOf(item))).map(trackedOf);
    if (unknown.length === 0) return;
    for (const heading of await call('reviewHeadings', { items: unknown })) known.set(keyOf(heading), heading);
  };
  useLoad(load, items.map(keyOf).join());
  return known;
}

interface EntryProps {
  item: ReviewItem;
  heading: Heading | undefined;
  settling: Settling;
  showAccount: boolean;
}

function Entry({ item, heading, settling, showAccount }: EntryProps): VNode {
  const row = useRef<HTMLLIElement>(null);
  const isCurrent = item === settling.current;
  useLayoutEffect(() => {
    if (isCurrent && !row.current?.matches(':focus-within')) row.current?.focus();
  }, [isCurrent]);
  const isOpen = isCurrent && settling.reading;
  const date = heading?.date ? formatTime(heading.date) : '';
  const { text, verdict } = KINDS[item.kind];
  return (
    <li
      ref={row}
      class="across"
      tabIndex={isCurrent ? 0 : -1}
      aria-current={isCurrent}
      onFocusIn={({ target }) => target === row.current && settling.select(item)}
    >
      <ScorePill score={item.score} verdict={verdict} />
      <div class="grow">
        <div class="line strong">
          <MailText text={item.subject || t('dashNoSubject')} />
        </div>
        <div class="from quiet">
          {heading?.senderName && (
            <span class="line name">
              <MailText text={heading.senderName} />
            </span>
          )}
          <span class="line">
            <MailText text={item.sender || t('dashNoSender')} />
          </span>
        </div>
      </div>
      <div class="aside">
        <div>{t(text, isolated(folderName(item.folder)))}</div>
        <div class="quiet line">
          {showAccount && <MailText text={item.account} />}
          {showAccount && date && ' · '}
          {date}
        </div>
      </div>
      <button
        type="button"
        tabIndex={isCurrent ? 0 : -1}
        aria-keyshortcuts="R"
        aria-expanded={isOpen}
        onClick={() => settling.read(item)}
      >
        {t('dashRead')}
      </button>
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
      {isOpen && <ReviewMessage {...trackedOf(item)} />}
    </li>
  );
}

export function Review({ status }: { status: Status }): VNode {
  const { reply, error } = useLiveCall(status, 'review', { limit: SHOWN });
  const action = useAction();
  const settling = useSettling(reply?.items ?? [], action);
  useKeys(settling);
  const { items, settleRest, undo } = settling;
  const headings = useHeadings(items);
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
            <kbd>R</kbd> {t('dashRead')}{' '}
          </span>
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
                <Entry
                  key={keyOf(item)}
                  item={item}
                  heading={headings.get(keyOf(item))}
                  settling={settling}
                  showAccount={status.accounts.length > 1}
                />
              ))}
            </ul>
          )}
        </div>
      )}
      {items.length > 0 && <TheRest items={items} onSettle={settleRest} />}
      {reply && reply.total > SHOWN && <p class="quiet">{t('dashReviewMore', reply.total - SHOWN)}</p>}
      <Outcome action={action} />
    </>
  );
}
