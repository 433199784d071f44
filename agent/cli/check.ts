import type { Command } from 'commander';
import type { Scored } from '../../shared/replies.ts';
import { jsonOption, PATHS_HELP } from './arguments.ts';
import { withCall } from './connect.ts';
import {
  describeMessage,
  describeGrounds,
  failToRead,
  formatScore,
  indent,
  type JsonOption,
  jsonLine,
  print,
} from './output.ts';

function describeScored(scored: Scored): string[] {
  const verdict = `${scored.verdict.padEnd(6)} ${formatScore(scored.score).padStart(3)}  `;
  return [verdict + scored.source, ...indent([describeMessage(scored), ...describeGrounds(scored)], verdict.length)];
}

async function check(paths: string[], { json }: JsonOption): Promise<void> {
  const { messagesIn, sendInBatches } = await import('./batches.ts');
  await withCall('read', async (call) => {
    for await (const reply of sendInBatches(messagesIn(paths), (messages) => call('check', { messages }))) {
      const results = [reply].flat();
      print(
        json ? results.map(jsonLine) : results.flatMap((result) => ('error' in result ? [] : describeScored(result))),
      );
      for (const result of results) if ('error' in result) failToRead(result);
    }
  });
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('score messages in files, without learning from them')
    .argument('<path...>', PATHS_HELP)
    .addOption(jsonOption('print a line of JSON for each message'))
    .action(check);
}
