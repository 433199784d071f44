import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrate, unfamiliarity, withoutOldest, wouldMove } from '../../../agent/classify/calibration.ts';
import { CAUTION } from './fixtures.ts';

/** The second opinion finds it good, unless `rest` says otherwise. */
const score = (value, rest = {}) => ({ key: 0, account: null, form: 'letter', unfamiliarity: 0.05, value, ...rest });
const spread = (length, low, high, rest = {}) =>
  Array.from({ length }, (_, at) => score(low + ((high - low) * at) / (length - 1), rest));
const spam = spread(50, 1, 3);
const ham = spread(300, -3, -1);
const thresholds = (someHam, account = null) => calibrate({ ham: someHam, spam }, account, CAUTION).thresholds;

test('no threshold is below neutral, and less caution never raises one', () => {
  const values = fc.array(fc.double({ min: -4, max: 4, noNaN: true }), { maxLength: 400, size: 'max' });
  const holds = fc.property(values, values, (hamValues, spamValues) => {
    const heldOut = { ham: hamValues.map((value) => score(value)), spam: spamValues.map((value) => score(value)) };
    const steps = [0.0001, 0.001, 0.01, 0.05].map((caution) => calibrate(heldOut, null, caution));
    const letters = steps.map((step) => step.thresholds.letter);
    expect(letters).toEqual(letters.toSorted((a, b) => b - a));
    for (const { threshold, unsureFrom } of steps) expect(threshold).toBeGreaterThan(Math.max(0, unsureFrom));
  });
  fc.assert(holds, { seed: 1 });
});

test('good mail that scores high raises the threshold of its own form only', () => {
  const { bulk, letter } = thresholds([...ham, ...spread(10, 2, 3, { form: 'bulk' })]);
  expect(bulk).toBeGreaterThan(2.5);
  expect(letter).toBe(thresholds(ham).letter);
});

test('two slips set no threshold, nor does any amount of ham that the second opinion condemns', () => {
  expect(thresholds([...ham, ...spread(2, 3, 4)])).toEqual(thresholds(ham));
  expect(thresholds([...ham, ...spread(25, 2, 4, { unfamiliarity: 0 })])).toEqual(thresholds(ham));
});

test.each([
  ['condemned, of a kind never kept', true, 0.8, 0],
  ['not condemned, of a kind never kept', false, 0.2, 0],
  ['not condemned, of a common kind', true, 0.2, 200],
  ['thought good, of a rare kind', false, -1, 10],
  ['thought good, of a very common kind', true, -1, 2000],
])('typical spam that is %s moves: %s', (_, moves, opinion, hamOfKind) => {
  const evidence = score(2, { unfamiliarity: unfamiliarity(opinion, hamOfKind) });
  expect(wouldMove(evidence, calibrate({ ham, spam }, null, CAUTION))).toBe(moves);
});

test('dragged spam, which scored low, does not lower the threshold', () => {
  const thresholdWith = (more) => calibrate({ ham, spam: [...spread(50, 3, 4), ...more] }, null, CAUTION).threshold;
  expect(thresholdWith(spread(200, 0, 1, { correction: true }))).toBe(thresholdWith([]));
});

test('an account has its own thresholds once it has enough ham', () => {
  const all = [
    ...spread(300, -3, -2, { account: 'quiet' }),
    ...spread(300, -1, 2, { account: 'shops' }),
    ...spread(20, -3, -2, { account: 'new' }),
  ];
  expect(thresholds(all, 'quiet').letter).toBeLessThan(thresholds(all, 'shops').letter);
  expect(thresholds(all, 'new')).toEqual(thresholds(all));
});

test('a busy account does not push out the scores of a quiet one', () => {
  const quiet = spread(10, -2, -1, { account: 'quiet' });
  const busy = spread(3000, -2, -1, { account: 'busy' });
  expect(withoutOldest([...quiet, ...busy])).toEqual([...quiet, ...busy.slice(-2000)]);
});
