import type { Command } from 'commander';
import { MOST_EXPLAINED, shortId } from '../../shared/history.ts';
import type { Explained, Replies } from '../../shared/replies.ts';
import type { Verdict } from '../../shared/verdict.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, wholeNumber } from './arguments.ts';
import { write } from './connect.ts';
import { describeHistory } from './history.ts';
import {
  describeMessage,
  describeGrounds,
  formatScore,
  formatTime,
  indent,
  type JsonOption,
  report,
} from './output.ts';

const USUAL_MESSAGES = 5;
const VERDICTS: Record<Verdict, string> = { ham: 'not spam', unsure: 'unsure', spam: 'spam' };

const NOT_FOUND = [
  "Junco has seen no message with that in its sender's address or its subject.",
  'It remembers 90 days of the folders that it filters and of Junk, and all that "junco history" lists.',
];

function describeExplained(message: Explained): string[] {
  const { identity, account, firstSeen, folder, fate, score, label, history, now, problem } = message;
  const seen = `First seen ${formatTime(firstSeen)}${account ? ` in ${account}` : ''}`;
  const details = [
    `${seen}${folder ? `; last seen in the folder ${folder}` : ''}.`,
    fate,
    score !== null && `It first scored ${formatScore(score)} of 100.`,
    label && `It is learned as ${label}.`,
    problem,
    now && `Today it scores ${formatScore(now.score)} of 100: ${VERDICTS[now.verdict]}.`,
    ...indent(now ? describeGrounds(now) : []),
    ...(history.length > 0 ? ['History:', ...indent(describeHistory(history, { named: false }))] : []),
  ];
  return [
    `${shortId(identity)}  ${describeMessage(message)}`,
    ...indent(details.filter((line) => typeof line === 'string')),
  ];
}

function describeFound({ total, messages }: Replies['why']): string[] {
  if (total === 0) return NOT_FOUND;
  const more = total - messages.length;
  return [
    ...messages.flatMap((message) => ['', ...describeExplained(message)]).slice(1),
    ...(more > 0 ? ['', `And ${counted(more, 'older message')}; add a word, or raise --limit.`] : []),
  ];
}

export function addWhyCommand(program: Command): void {
  program
    .command('why')
    .description('find a message, moved or not, and explain what became of it')
    .argument('<text...>', "words from the sender's address or the subject, or the message's id")
    .option('--account <name>', 'only this account')
    .option('-n, --limit <count>', 'at most this many, newest first', wholeNumber(MOST_EXPLAINED), USUAL_MESSAGES)
    .addOption(jsonOption())
    .action(async (words: string[], options: JsonOption & { account?: string; limit: number }) => {
      const { account, limit } = options;
      report(options, await write('why', { text: words.join(' '), account, limit }), describeFound);
    });
}
