import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decideArrival, decideLateVerdict } from '../../../agent/policy/arrival.ts';
import { blank, FOREIGN, flagged, junked, kept, now, OWN, stance } from './fixtures.ts';

const spam = { role: 'watched', ...flagged(), verdict: 'spam' };
const nameOf = (action) => [action.kind, action.doubt ?? action.protection ?? action.label].filter(Boolean).join(' ');
const decide = (arrival = {}, memory = {}, circumstances = {}) =>
  decideArrival({ ...spam, ...arrival }, { ...blank, ...memory }, { ...stance, now, ...circumstances })
    .filter(({ kind }) => kind !== 'track')
    .map(nameOf);

test.each([
  ['fresh spam', ['move'], {}, {}, {}],
  ['spam marked $NotJunk', ['move'], flagged('$NotJunk'), {}, {}],
  ['spam that All Mail showed first', ['move'], {}, { track: { ...kept, delivered: false } }, {}],
  ['read spam', ['spare read'], flagged('\\Seen'), {}, {}],
  ['spam that may have been rescued', ['spare maybe-rescued', 'tag-unsure'], { maybeRescued: true }, {}, {}],
  ['unsure mail', ['review unsure', 'tag-unsure'], { verdict: 'unsure' }, {}, {}],
  ['unsure mail that was answered', [], { verdict: 'unsure', ...flagged('\\Answered') }, {}, {}],
  ['unsure mail while standing by', ['review unsure'], { verdict: 'unsure' }, {}, { standingBy: true }],
  ['mail with unread attachments', ['defer'], { awaitsAttachments: true }, {}, {}],
  ['old spam in a renumbered inbox', [], { reindexed: true, backdated: true }, {}, {}],
  ['spam in a folder that is not watched', [], { role: 'ordinary' }, {}, {}],
  ['spam in watch mode', [], {}, {}, { mayChange: false }],
])('the delivery of %s leads to %j', (_, actions, ...args) => expect(decide(...args)).toEqual(actions));

const rival = { ...flagged('Junk'), looksLegitimate: true };
const friend = { whitelisted: true, looksLegitimate: true };

test.each([
  ["the provider's spam", [], {}, {}, {}],
  ["the provider's good mail", ['review junked'], { looksLegitimate: true }, {}, {}],
  ['a whitelisted sender', ['review junked', 'move-back'], friend, {}, { rescueWhitelisted: true }],
  ["Junco's own move", ['review moved'], flagged(OWN), { track: kept, movePending: true }, {}],
  ["another agent's move", ['review moved', 'stand-by'], flagged(FOREIGN), { track: kept }, {}],
  ['an unread drag', ['teach spam'], { looksLegitimate: true }, { track: kept }, {}],
  ["another filter's move", ['review junked'], rival, { track: kept }, {}],
  ['a rescue sent back', ['review junked', 'warn-of-rival'], rival, { track: kept, rescued: true }, {}],
  ['a rescue too quick to see', ['warn-of-rival'], rival, { track: junked }, { junkJustLeft: true }],
  ['renumbered mail', [], { reindexed: true, backdated: true }, { track: kept }, {}],
])('in Junk, %s leads to %j', (_, actions, arrival, ...rest) =>
  expect(decide({ role: 'junk', ...arrival }, ...rest)).toEqual(actions),
);

test.each([
  ['a rescue', ['mark-rescued', 'teach ham', 'tag-rescued'], {}, {}, {}],
  ['a rescue in watch mode', ['mark-rescued', 'teach ham'], {}, {}, { mayChange: false }],
  ['a copy', ['await-rescue'], {}, { stillInJunk: true }, {}],
  ['a deleted message', ['note-copy'], { role: 'ordinary', setAside: true }, {}, {}],
  ["another agent's move back", [], flagged(FOREIGN), {}, {}],
])('out of Junk, %s leads to %j', (_, actions, arrival, memory, circumstances) =>
  expect(decide(arrival, { track: junked, ...memory }, circumstances)).toEqual(actions),
);

test.each([
  ['still fresh', ['move'], flagged(), { track: kept }],
  ['read meanwhile', ['spare read'], flagged('\\Seen'), { track: kept }],
  ['filed meanwhile', [], null, { track: kept }],
  ['junked meanwhile', [], flagged(), { track: junked }],
])('a late verdict of spam on mail that is %s leads to %j', (_, actions, candidate, memory) =>
  expect(decideLateVerdict(spam, candidate, { ...blank, ...memory }, stance).map(nameOf)).toEqual(actions),
);

test('whatever arrives, rescued mail is not moved, reindexing teaches nothing, and watch mode changes nothing', () => {
  const arrival = fc.record({
    role: fc.constantFrom('watched', 'ordinary', 'archive', 'junk'),
    backdated: fc.boolean(),
    flags: fc
      .subarray(['\\Seen', '\\Flagged', 'Junk', '$Junk', 'NonJunk', OWN, FOREIGN])
      .map((flags) => new Set(flags)),
    verdict: fc.constantFrom('ham', 'unsure', 'spam', null),
    reindexed: fc.boolean(),
    maybeRescued: fc.boolean(),
  });
  const memory = fc.record({
    track: fc.constantFrom(null, kept, junked),
    rescued: fc.boolean(),
    stillInJunk: fc.boolean(),
  });
  fc.assert(
    fc.property(arrival, memory, fc.boolean(), (seen, known, mayChange) => {
      const actions = decide(seen, known, { mayChange });
      if (known.rescued) expect(actions).not.toContain('move');
      if (seen.reindexed) expect(actions.join()).not.toMatch(/teach|undo/);
      if (!mayChange) expect(actions.filter((action) => /^(move|tag)/.test(action))).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
