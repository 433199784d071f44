import './history.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isUndoable, LONGEST_SEARCH } from '../../shared/history.ts';
import type { HistoryEntry, Status } from '../../shared/replies.ts';
import { printable } from '../../shared/wording.ts';
import { t } from '../lib/i18n.ts';
import { describeEntry, describeWhy, formatTime } from '../ui/format.ts';
import { Facts } from '../ui/grounds.tsx';
import { MailText } from '../ui/mail-text.tsx';
import { AccountFilter, Empty, MessageName, Outcome, Problem } from './parts.tsx';
import { undoEntries, useAction } from './use-action.ts';
import { useLiveCall } from './use-live-call.ts';

const PAGE = 50;

const VIEWS = ['usual', 'move', 'lesson', 'warning', 'all'] as const;

interface Filter {
  search: string;
  /** Empty for all accounts. */
  account: string;
  view: (typeof VIEWS)[number];
}

interface FiltersProps {
  filter: Filter;
  accounts: Status['accounts'];
  onChange: (changes: Partial<Filter>) => void;
}

function Filters({ filter, accounts, onChange }: FiltersProps): VNode {
  return (
    <div class="history-filters" role="search">
      <input
        type="search"
        aria-label={t('dashHistorySearch')}
        placeholder={t('dashHistorySearch')}
        maxLength={LONGEST_SEARCH}
        value={filter.search}
        onInput={(event) => onChange({ search: event.currentTarget.value })}
      />
      <select
        aria-label={t('dashHistoryShow')}
        value={filter.view}
        onChange={(event) => onChange({ view: VIEWS[event.currentTarget.selectedIndex] })}
      >
        {VIEWS.map((view) => (
          <option key={view} value={view}>
            {t(`dashHistoryView_${view}`)}
          </option>
        ))}
      </select>
      <AccountFilter accounts={accounts} value={filter.account} onChoose={(account) => onChange({ account })} />
    </div>
  );
}

function toneOf({ kind, label }: HistoryEntry): string {
  if (kind === 'warning') return 'unsure';
  if (kind === 'training' || kind === 'import') return 'caught';
  return label === 'ham' ? 'ham' : 'spam';
}

interface EntryProps {
  entry: HistoryEntry;
  showAccount: boolean;
  onUndo: () => void;
}

function Entry({ entry, showAccount, onUndo }: EntryProps): VNode {
  const { kind, account, subject, at, undoneAt } = entry;
  const undoable = isUndoable(kind);
  const named = Boolean(subject || entry.sender);
  const what = describeEntry(entry);
  return (
    <li class={undoneAt ? 'across undone' : 'across'}>
      <span class={`dotted ${toneOf(entry)}`} />
      {named ? <MessageName {...entry} /> : <div class="grow">{what}</div>}
      <div class="aside">
        {named && <div>{what}</div>}
        {undoable && kind !== 'import' && <div class="history-why">{describeWhy(entry.why)}</div>}
        {entry.reasons.length > 0 && (
          <details class="history-reasons">
            <summary>{t('groundsWhy')}</summary>
            <Facts reasons={entry.reasons} />
          </details>
        )}
        <div class="quiet line">
          {showAccount && account && (
            <>
              <MailText text={account} /> ·{' '}
            </>
          )}
          {formatTime(at)}
        </div>
      </div>
      {undoable && (
        // `disabled` would drop the keyboard's place in the list.
        <button
          type="button"
          class="undo"
          aria-disabled={Boolean(undoneAt)}
          aria-description={printable(subject)}
          onClick={undoneAt ? undefined : onUndo}
        >
          {t(undoneAt ? 'dashUndone' : 'dashUndo')}
        </button>
      )}
    </li>
  );
}

export function History({ status }: { status: Status }): VNode {
  // The last id of each page that has been turned.
  const [turned, setTurned] = useState<number[]>([]);
  const [filter, setFilter] = useState<Filter>({ search: '', account: '', view: 'usual' });
  const { view } = filter;
  const search = filter.search.trim();
  const account = status.accounts.find(({ name }) => name === filter.account)?.name;
  const kind = view === 'usual' || view === 'all' ? undefined : view;
  const { reply, error } = useLiveCall(status, 'history', {
    limit: PAGE + 1,
    before: turned.at(-1),
    search,
    account,
    kind,
    hideRoutine: view === 'usual' && !search,
    joinActs: true,
  });
  const isNarrowed = Boolean(search || account || kind);
  const narrow = (changes: Partial<Filter>): void => {
    setFilter((last) => ({ ...last, ...changes }));
    setTurned([]);
  };
  const action = useAction();
  const lastShown = reply && reply.length > PAGE ? reply[PAGE - 1] : undefined;
  const turn = (pages: number[]): void => {
    setTurned([...new Set(pages)]);
    scrollTo(0, 0);
  };
  const undo = (entry: HistoryEntry): void =>
    action.run(async () => {
      await undoEntries([entry.id]);
      return t('dashUndid', describeEntry(entry));
    });
  return (
    <>
      <p class="lead">{t('dashHistoryLead')}</p>
      <Filters filter={filter} accounts={status.accounts} onChange={narrow} />
      <div class="quiet history-found" role="status">
        {isNarrowed &&
          reply &&
          turned.length === 0 &&
          t(lastShown ? 'dashHistoryFoundMore' : 'dashHistoryFound', Math.min(reply.length, PAGE))}
      </div>
      <Problem text={error} />
      {reply && (
        <div class="card flush">
          {reply.length === 0 ? (
            <Empty
              title={t(isNarrowed ? 'dashHistoryNoMatch' : 'dashNoHistory')}
              text={t(isNarrowed ? 'dashHistoryNoMatchText' : 'dashNoHistoryText')}
            />
          ) : (
            <ul class="rows">
              {reply.slice(0, PAGE).map((entry) => (
                <Entry
                  key={entry.id}
                  entry={entry}
                  showAccount={status.accounts.length > 1}
                  onUndo={() => undo(entry)}
                />
              ))}
            </ul>
          )}
        </div>
      )}
      {(lastShown || turned.length > 0) && (
        <div class="across pager">
          <button type="button" disabled={turned.length === 0} onClick={() => turn(turned.slice(0, -1))}>
            {t('dashNewer')}
          </button>
          <span class="quiet" role="status">
            {t('dashPage', turned.length + 1)}
          </span>
          <button type="button" disabled={!lastShown} onClick={() => lastShown && turn([...turned, lastShown.id])}>
            {t('dashOlder')}
          </button>
        </div>
      )}
      <Outcome action={action} />
    </>
  );
}
