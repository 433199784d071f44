import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PROTECTIONS } from '../../../agent/policy/protection.ts';
import { explainsGap, recover, sightingOf, stateAfterRenumbering } from '../../../agent/policy/recovery.ts';
import { afterCollision } from '../../../agent/policy/turns.ts';
import { FOREIGN, OWN } from './fixtures.ts';

const unfinished = {
  state: 'sent',
  original: new Set(),
  copy: null,
  mayHavePassedThrough: false,
  protection: null,
  mayRetry: true,
  isWanted: true,
};

test.each([
  ['retry', {}],
  ['retry', { state: 'refused' }],
  ['retry', { state: 'waiting' }],
  ['postpone', { mayRetry: false }],
  ['confirm', { original: null, copy: 'in-target' }],
  ['confirm', { original: null, mayHavePassedThrough: true }],
  ['drop', { original: null }],
  ['drop', { original: null, mayHavePassedThrough: true, state: 'refused' }],
  ['drop', { original: null, copy: 'in-target', state: 'waiting' }],
  ['finish', { copy: 'in-target' }],
  ['finish', { copy: 'in-target', protection: 'read' }],
  ['finish', { copy: 'carried-off', protection: 'deleted' }],
  ['drop', { copy: 'in-target', protection: 'valued' }],
  ['drop', { copy: 'in-target', protection: 'rescued' }],
  ['drop', { copy: 'in-target', state: 'waiting' }],
  ['drop', { copy: 'doubtful' }],
  ['drop', { state: 'copied' }],
  ['drop', { protection: 'read' }],
  ['drop', { original: new Set(['\\Deleted']) }],
  ['drop', { isWanted: false }],
])('recovery is to %s given %j', (step, seen) => expect(recover({ ...unfinished, ...seen })).toBe(step));

test.each([
  ['in the source folder', 'carried-off', { inSourceFolder: true }],
  ['that bears the claim', 'carried-off', { isSeparate: true, bearsOwnClaim: true }],
  ['in a virtual folder', 'doubtful', { bearsOwnClaim: true }],
  ['that a rule made on delivery', 'doubtful', { isSeparate: true }],
])('a twin %s is %s', (_, sighting, twin) => expect(sightingOf(twin)).toBe(sighting));

test.each([
  ['sent', null, false],
  ['sent', 'carried-off', true],
  ['copied', null, true],
  ['copied', 'in-target', false],
])('a move that was %s, with its copy %s, explains a gap: %s', (state, copy, explains) =>
  expect(explainsGap({ state, copy })).toBe(explains),
);

test('an original is removed only where a copy is seen, and a protected one is never sent again', () => {
  const anything = fc.record({
    state: fc.constantFrom('waiting', 'sent', 'refused', 'copied'),
    original: fc.constantFrom(null, new Set(), new Set(['\\Deleted'])),
    copy: fc.constantFrom(null, 'in-target', 'carried-off', 'doubtful'),
    mayHavePassedThrough: fc.boolean(),
    protection: fc.constantFrom(null, ...Object.keys(PROTECTIONS)),
    mayRetry: fc.boolean(),
    isWanted: fc.boolean(),
  });
  fc.assert(
    fc.property(anything, (move) => {
      if (recover(move) === 'finish') expect(['in-target', 'carried-off']).toContain(move.copy);
      if (recover(move) === 'retry') expect([move.copy, move.protection]).toEqual([null, null]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['refused', 1, true, 'refused'],
  ['sent', 1, false, 'copied'],
  ['sent', 1, true, null],
  ['refused', 2, true, null],
])(
  'a move that was %s, with %i originals after renumbering and MOVE %s, goes on as %s',
  (state, found, hasMove, next) => expect(stateAfterRenumbering(state, found, hasMove)).toBe(next),
);

test('of two agents whose claims meet, one stands by for longer than the other waits', () => {
  const [first, second] = [afterCollision(OWN, [FOREIGN], 1), afterCollision(FOREIGN, [OWN], 0)];
  expect([first.standBy, second.standBy]).toEqual([false, true]);
  expect(first.wait).toBeLessThan(second.wait);
});
