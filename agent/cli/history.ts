import { type Command, Option } from 'commander';
import { HISTORY_KINDS } from '../../shared/history.ts';
import type { HistoryEntry } from '../../shared/replies.ts';
import type { Requests } from '../../shared/requests.ts';
import { describeEntry } from '../../shared/wording.ts';
import { jsonOption, sinceOption, wholeNumber, withChoices } from './arguments.ts';
import { read } from './connect.ts';
import {
  describeMessage,
  describeReasons,
  formatScore,
  formatTime,
  indent,
  type JsonOption,
  report,
} from './output.ts';

const MOST_ENTRIES = 100_000;
const USUAL_ENTRIES = 20;

export function describeHistory(entries: HistoryEntry[], { named = true } = {}): string[] {
  const width = entries.reduce((widest, { id }) => Math.max(widest, String(id).length), 0);
  return entries.flatMap((entry) => {
    const { id, at, account, identity, score, why, reasons, undoneAt } = entry;
    const action = describeEntry(entry);
    const remarks = [score !== null && `score ${formatScore(score)}`, undoneAt !== null && 'undone'].filter(Boolean);
    const headline = remarks.length > 0 ? `${action} (${remarks.join(', ')})` : action;
    const details = [
      ...(identity && named ? [describeMessage(entry)] : []),
      ...(action.includes(why) ? [] : [why]),
      ...describeReasons(reasons),
    ];
    return [
      [String(id).padStart(width), formatTime(at), account, headline].filter(Boolean).join('  '),
      ...indent(details, width + 2),
    ];
  });
}

type HistoryOptions = JsonOption & Partial<Requests['history']> & { all?: boolean };

async function history(options: HistoryOptions): Promise<void> {
  const {
    since,
    before,
    search,
    account,
    kind,
    all,
    json,
    limit = since === undefined ? USUAL_ENTRIES : MOST_ENTRIES,
  } = options;
  const joinActs = !all && !json;
  const hideRoutine = joinActs && search === undefined && kind === undefined;
  const nothing =
    search === undefined
      ? 'There is nothing to show.'
      : 'Nothing in the history matches; "junco why" also finds mail that was not moved.';
  report(
    options,
    await read('history', { limit, since, before, search, account, kind, hideRoutine, joinActs }),
    (entries) => (entries.length > 0 ? describeHistory(entries) : [nothing]),
  );
}

export function addHistoryCommand(program: Command): void {
  program
    .command('history')
    .description('show what was moved and learned, and why, newest first')
    .option(
      '-n, --limit <count>',
      `at most this many (default: ${USUAL_ENTRIES}, or all with --since)`,
      wholeNumber(MOST_ENTRIES),
    )
    .addOption(sinceOption('only what happened since then'))
    .option('--before <id>', 'only entries older than this one', wholeNumber())
    .option('--search <text>', "only entries with these words in the sender's address or the subject")
    .option('--account <name>', 'only this account')
    .addOption(withChoices(new Option('--kind <kind>', 'only this kind'), HISTORY_KINDS))
    .option('--all', 'also list the routine lessons from mail that you left where it was')
    .addOption(jsonOption())
    .action(history);
}
