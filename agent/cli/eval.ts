import { type Command, InvalidArgumentError, Option } from 'commander';
import { jsonOption, wholeNumber } from './arguments.ts';
import type { EvalOptions } from './evaluation.ts';

function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function keyAndValue(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError('Give it as KEY=VALUE.');
  return [...earlier, [key, value]];
}

async function run(indexes: string[], options: EvalOptions): Promise<void> {
  const { evaluate } = await import('./evaluation.ts');
  await evaluate(indexes, options);
}

export function addEvalCommand(program: Command): void {
  program
    .command('eval')
    .description('measure a classifier on labelled mail, starting from an empty model')
    .argument('[index...]', 'a file of "ham PATH" and "spam PATH" lines; several are the folds of a cross-validation')
    .option('--mine', 'use the mail that Junco has learned from you instead of an index')
    .option('--train <index>', 'learn this first, then only score; may be repeated', repeatable)
    .addOption(
      new Option('--batch <n>', 'score n messages, then learn them; the first batch is only learned')
        .argParser(wholeNumber())
        .conflicts(['train', 'folds']),
    )
    .addOption(new Option('--folds <n>', 'cross-validate over n folds').argParser(wholeNumber()).conflicts('train'))
    .option(
      '--classifier <name>',
      'default, lm, nb-boolean, nb-tf, nb-bernoulli, nb-gauss or nb-flexible; repeat it to compare',
      repeatable,
    )
    .option('--option <key=value>', 'an option for the classifiers, or NAME.KEY=VALUE for one of them', keyAndValue)
    .option('--caution <share>', 'the share of ham that the default classifier may risk, such as 0.001', Number)
    .option('--background', 'let the default classifier use the bundled starter model')
    .option('--scores <file>', 'write LABEL SCORE VERDICT for each message scored')
    .option('--report <file>', 'write an HTML page with curves and the worst mistakes')
    .addOption(jsonOption())
    .action(run);
}
