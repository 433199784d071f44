import { toScore } from '../../classify/score.ts';
import { oneMinusRoca, rocCurve } from '../measures.ts';
import type { Result } from '../runs.ts';
import type { Summary } from '../summary.ts';
import { chart, linearAxis, logAxis, type Series, shareAxis } from './chart.ts';
import type { Markup } from './markup.ts';

export interface Run {
  summary: Summary;
  results: Result[];
}

const CURVE_STEPS = 50;
const BINS = 48;
/** This share of the scores at each end goes into the outer bins, so that a few do not squeeze the rest. */
const OUTLIERS = 0.01;

export const styleOf = (run: number): string => `run${run}`;

/** The agent's own classifier is shown on the agent's scale; the others have none. */
export const isOutOf100 = ({ summary }: Run): boolean => summary.classifier === 'default';

export function rocChart(runs: Run[]): Markup {
  const { ham, spam } = runs[0]!.summary;
  const series = runs.flatMap(({ results, summary }, at): Series[] => {
    const points: Series['points'] = rocCurve(results).map(({ lostHam, missedSpam }) => [lostHam, missedSpam]);
    if (points.length === 0) return [];
    return [
      { style: styleOf(at), shape: 'line', points },
      { style: styleOf(at), shape: 'dot', points: [[1 - summary.ham.recall, 1 - summary.spam.recall]] },
    ];
  });
  return chart(
    'ROC curves',
    shareAxis('Ham lost', 0.9 / ham.count),
    shareAxis('Spam missed', 0.9 / spam.count),
    series,
  );
}

export function learningChart(runs: Run[]): Markup {
  const total = runs[0]!.results.length;
  const counts = Array.from({ length: CURVE_STEPS }, (_, step) => Math.ceil((total * (step + 1)) / CURVE_STEPS));
  const series = runs.map(({ results }, at): Series => {
    const points: Series['points'] = counts.map((count) => [count, oneMinusRoca(results.slice(0, count))]);
    return { style: styleOf(at), shape: 'line', points: points.filter(([, area]) => !Number.isNaN(area)) };
  });
  const areas = series.flatMap(({ points }) => points.map(([, area]) => area)).filter((area) => area > 0);
  const yAxis = shareAxis('1-ROCA so far', Math.min(0.01, ...areas), Math.max(0.01, ...areas));
  return chart('Learning curves', linearAxis('Messages scored', 0, total), yAxis, series);
}

export function histogram(run: Run): Markup {
  const { summary } = run;
  const results = isOutOf100(run)
    ? run.results.map(({ label, score }) => ({ label, score: toScore(score) }))
    : run.results;
  const scores = Float64Array.from(results, ({ score }) => score)
    .filter(Number.isFinite)
    .sort();
  const cut = Math.floor(scores.length * OUTLIERS);
  const xAxis = isOutOf100(run)
    ? linearAxis('Score', 0, 100)
    : linearAxis('Score', Math.min(0, scores[cut] ?? 0), Math.max(0, scores.at(-1 - cut) ?? 0));
  const width = (xAxis.high - xAxis.low) / BINS;
  const bins = { ham: new Uint32Array(BINS), spam: new Uint32Array(BINS) };
  for (const { label, score } of results)
    bins[label][Math.max(0, Math.min(BINS - 1, Math.floor((score - xAxis.low) / width)))]!++;

  const series = Object.entries(bins).map(([style, counts]): Series => {
    const steps = [...counts].flatMap((count, bin): Series['points'] => [
      [xAxis.low + bin * width, count],
      [xAxis.low + (bin + 1) * width, count],
    ]);
    return { style, shape: 'area', points: [[xAxis.low, 0], ...steps, [xAxis.high, 0]] };
  });
  // The axis starts below 1, so that a single message shows.
  const yAxis = { ...logAxis('Messages', 1, Math.max(...bins.ham, ...bins.spam)), low: 0.5 };
  return chart(`Scores of ${summary.classifier}`, xAxis, yAxis, series);
}
