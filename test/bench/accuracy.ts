import { columns, print } from '../../agent/cli/output.ts';
import { agentLearner } from '../../agent/evaluate/learners.ts';
import { formatPercent, measure, type Outcome, oneMinusRoca } from '../../agent/evaluate/measures.ts';
import { runOnline, toTrials } from '../../agent/evaluate/runs.ts';
import { DEFAULT_CONFIG } from '../../shared/settings.ts';
import { backgroundWeightFor, OLD_STREAMS, readCorpus, STREAMS } from './corpora.ts';

/** 1-ROCA in percent, measured online from an empty model on the same streams. */
const BEST_PEERS: Record<string, [name: string, percent: number]> = {
  sa: ['bogofilter', 0.0996],
  enron1: ['CRM114', 0.493],
  enron2: ['Terminator', 0.207],
  enron3: ['Terminator', 0.182],
  enron4: ['Terminator', 0.138],
  enron5: ['bogofilter', 0.136],
  enron6: ['CRM114', 0.283],
  modern: ['SpamAssassin', 1.15],
  recent: ['bogofilter', 0.631],
  languages: ['bogofilter', 3.11],
};
const WARM_UP = 1000;

function moved(outcomes: Outcome[]): string[] {
  const { ham, spam } = measure(outcomes);
  return [`${formatPercent(1 - ham.recall, 3)} (${ham.verdicts.spam})`, formatPercent(spam.recall)];
}

// npm run bench -- accuracy [--no-starter] [STREAM...]
const args = process.argv.slice(2);
const chosen = args.filter((arg) => arg !== '--no-starter');
const weight = chosen.length < args.length ? 0 : DEFAULT_CONFIG.backgroundWeight;
const rows = [['Stream', '1-ROCA', 'Best peer', 'Times lower', 'Ham moved', 'Spam moved']];
const ratios: number[] = [];
const warm: Outcome[][] = [];
for (const name of chosen.length > 0 ? chosen : STREAMS) {
  const [peer, percent] = BEST_PEERS[name] ?? ['none', NaN];
  const learner = agentLearner({ backgroundWeight: backgroundWeightFor(name, weight) });
  const results = runOnline(learner, toTrials(await readCorpus(name)));
  const area = oneMinusRoca(results);
  const ratio = percent / 100 / area;
  const later = results.slice(WARM_UP).map(({ label, score, verdict }) => ({ label, score, verdict }));
  rows.push([name, formatPercent(area, 4), `${percent} % (${peer})`, ratio.toFixed(2), ...moved(later)]);
  if (!OLD_STREAMS.includes(name)) continue;
  ratios.push(ratio);
  warm.push(later);
}
if (ratios.length > 0) {
  const geometricMean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  rows.push(['Pooled', '', '', geometricMean.toFixed(2), ...moved(warm.flat())]);
}
print([
  ...columns(rows),
  '',
  `Mail moved is counted after the first ${WARM_UP} messages of each stream. The starter model is off for sa, which it has seen.`,
  '"Pooled" leaves out recent and languages, and gives the geometric mean of the ratios.',
]);
