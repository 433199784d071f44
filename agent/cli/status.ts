import type { Command } from 'commander';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { counted, describeNeeds, describeState } from '../../shared/wording.ts';
import { jsonOption } from './arguments.ts';
import { read } from './connect.ts';
import { fail, formatTime, indent, type JsonOption, report } from './output.ts';

export const NO_ACCOUNTS = 'There are no accounts yet; add one with "junco setup" or "junco account add".';

export function describeLessons({ lessons, needs }: Status): string[] {
  const learned = `It has learned from ${counted(lessons.ham, 'good message')} and ${counted(lessons.spam, 'spam message')}.`;
  const needed = describeNeeds(needs);
  return needed ? [learned, needed] : [learned];
}

function describeAccount(account: AccountStatus): string[] {
  const { name, user, problem, warnings, folders, lastLook, moved } = account;
  return [
    '',
    `${name} (${user}): ${describeState(account)}`,
    ...indent([
      ...(problem ? [problem] : []),
      ...warnings.map((warning) => `Warning: ${warning}`),
      ...(folders.junk ? [`Watches ${folders.watched.join(', ')}; spam goes to ${folders.junk}.`] : []),
      `Moved ${counted(moved, 'message')}${lastLook ? `; last looked at ${formatTime(lastLook)}` : ''}.`,
    ]),
  ];
}

export function describeStatus(status: Status): string[] {
  const lines = [
    `Junco ${status.version} is ${status.running ? 'running' : 'not running'}.`,
    ...describeLessons(status),
    ...(status.expectedCatch === null
      ? []
      : [`Going by your own mail, it catches about ${status.expectedCatch} % of spam.`]),
    ...status.warnings.map((warning) => `Warning: ${warning}`),
    ...status.problems,
  ];
  return [...new Set(lines), ...status.accounts.flatMap(describeAccount)];
}

/** An agent that stands by takes over as soon as the one on another computer stops. */
const isFiltered = ({ state, problem }: AccountStatus): boolean =>
  (state === 'filtering' || state === 'standing-by') && problem === null;

function check({ accounts }: Status): void {
  if (accounts.length === 0) fail('No account is being filtered.');
  for (const { name } of accounts.filter((account) => !isFiltered(account)))
    fail(`${name} is not being filtered in full.`);
}

export function addStatusCommand(program: Command): void {
  program
    .command('status')
    .description('show whether mail is being filtered, and if not, why')
    .option('--check', 'exit non-zero unless every account is being filtered')
    .addOption(jsonOption())
    .action(async (options: JsonOption & { check?: boolean }) => {
      const status = await read('status', {});
      report(options, status, describeStatus);
      if (options.check) check(status);
    });
}
