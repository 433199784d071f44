import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { configSchema, DEFAULT_CONFIG } from '../../shared/settings.ts';
import { createLearner, type Learner } from '../evaluate/learners.ts';
import { describeOutcome } from '../evaluate/outcome.ts';
import { planRun } from '../evaluate/plan.ts';
import { renderReport } from '../evaluate/report/page.ts';
import { type Trial, toTrials } from '../evaluate/runs.ts';
import { groupStreams, readStream } from '../evaluate/streams.ts';
import { summarise, tabulate } from '../evaluate/summary.ts';
import { findHome } from '../store/home.ts';
import { codeOf } from '../store/json-file.ts';
import { Settings } from '../store/settings.ts';
import { columns, type JsonOption, note, report } from './output.ts';

export interface EvalOptions extends JsonOption {
  mine?: boolean;
  train?: string[];
  batch?: number;
  folds?: number;
  classifier?: string[];
  option?: [key: string, value: string][];
  caution?: number;
  background?: boolean;
  scores?: string;
  report?: string;
}

function checkChoices(indexes: string[], names: string[], options: EvalOptions): void {
  if (indexes.length > 0 === Boolean(options.mine)) throw new JuncoError('Name an index or add --mine, but not both.');
  if (groupStreams(indexes).length > 1 && (options.train ?? options.batch ?? options.folds))
    throw new JuncoError('Several indexes are the folds of a cross-validation, so drop --train, --batch and --folds.');
  if (options.scores !== undefined && names.length > 1)
    throw new JuncoError('A scores file holds one classifier, so give --classifier once with --scores.');
  if (options.caution !== undefined && !configSchema.shape.caution.safeParse(options.caution).success)
    throw new JuncoError('Give --caution a share from 0.0001 to 0.05.');
  const outputs = [options.scores, options.report].flatMap((path) => (path === undefined ? [] : resolve(path)));
  const inputs = [...indexes, ...(options.train ?? [])].map((path) => resolve(path));
  if (outputs.some((path, at) => inputs.includes(path) || outputs.indexOf(path) < at))
    throw new JuncoError('Give --scores and --report each a file of its own, which is not an index.');
  for (const [key] of options.option ?? []) {
    if (key.includes('.') && !names.includes(key.split('.')[0]!))
      throw new JuncoError(`The option ${key} is for a classifier that is not run; add it with --classifier.`);
  }
}

function writing(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new JuncoError(
      `Cannot write ${path} (${codeOf(error) ?? messageOf(error)}); name a file that you may write.`,
    );
  }
}

function save(path: string, text: string): void {
  // A report quotes mail.
  writing(path, () => writeFileSync(path, text, { mode: 0o600 }));
}

function learnerFactory(name: string, { mine, caution, background = false, option = [] }: EvalOptions): () => Learner {
  const config = mine ? Settings.open(findHome()).data.config : DEFAULT_CONFIG;
  const options: Record<string, string> = name === 'default' ? { subjectWeight: `${config.subjectWeight}` } : {};
  for (const [key, value] of option) {
    const own = key.startsWith(`${name}.`) ? key.slice(name.length + 1) : key;
    if (!own.includes('.')) options[own] = value;
  }
  return () => createLearner(name, { caution: caution ?? config.caution, background, options });
}

async function readTrials(indexes: (string | string[])[], wholeBody: boolean): Promise<Trial[][]> {
  const streams: Trial[][] = [];
  for (const index of indexes) streams.push(toTrials(await readStream(index, { wholeBody }), streams.flat().length));
  for (const { source, unreadable } of streams.flat())
    if (unreadable !== undefined) note(`${source} counts as neutral ham and is not learned: ${unreadable}`);
  return streams;
}

export async function evaluate(indexes: string[], options: EvalOptions): Promise<void> {
  const names = [...new Set(options.classifier?.map((name) => name.toLowerCase()) ?? ['default'])];
  checkChoices(indexes, names, options);
  const factories = names.map((name) => ({ name, create: learnerFactory(name, options) }));
  // A wrong name, option or path is refused before the long part.
  for (const { create } of factories) create();
  for (const path of [options.scores, options.report])
    if (path !== undefined) writing(path, () => accessSync(existsSync(path) ? path : dirname(path), constants.W_OK));

  const { train = [], batch, folds } = options;
  const streams = await readTrials(
    [...groupStreams(train), ...groupStreams(indexes)],
    names.some((name) => name !== 'default'),
  );
  const training = streams.splice(0, groupStreams(train).length).flat();
  if (options.mine) streams.push((await import('../evaluate/own-mail.ts')).readOwnMail(findHome().ledger));
  const plan = planRun({ streams, training, batch, folds });

  const runs = factories.map(({ name, create }) => {
    const results = plan.run(create, { explain: options.report !== undefined });
    return { results, summary: summarise(name, results) };
  });
  if (options.scores !== undefined)
    save(
      options.scores,
      runs[0]!.results.map(({ label, score, verdict }) => `${label} ${score} ${verdict}\n`).join(''),
    );
  const classifiers = runs.map(({ summary }) => summary);
  const outcome = options.mine
    ? describeOutcome(classifiers.find(({ classifier }) => classifier === 'default') ?? classifiers[0]!)
    : [];
  if (options.report !== undefined)
    save(options.report, renderReport(options.mine ? 'Your own mail' : indexes.join(', '), plan, runs, outcome));
  report(options, { method: plan.method, classifiers }, () => [
    ...(options.mine ? [...outcome, ''] : []),
    plan.description,
    '',
    ...columns(tabulate(classifiers)),
    ...(options.mine && options.report === undefined
      ? ['', 'Add --report FILE to see the doubtful lessons, and how to correct them.']
      : []),
  ]);
}
