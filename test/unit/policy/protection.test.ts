import { expect, test } from 'vitest';
import { countGaps, possibleRescues } from '../../../agent/policy/gaps.ts';
import { protectionOf } from '../../../agent/policy/protection.ts';
import { isAwaitedAnswer, overrule } from '../../../agent/policy/verdict.ts';
import { HOUR } from '../../../shared/time.ts';
import { blank, FOREIGN, flagged, junked, now, OWN, stance } from './fixtures.ts';

test.each([
  ['untouched', null, null, {}, {}, {}],
  ['rescued', 'rescued', 'rescued', {}, { rescued: true }, {}],
  ['rescued on another computer', 'rescued', 'rescued', flagged('junco-rescued'), {}, {}],
  ['a copy of mail in Junk', null, 'rescued', {}, { track: junked }, {}],
  ['called ham', 'taught-ham', 'taught-ham', {}, { lesson: { label: 'ham', origin: 'button' } }, {}],
  ['taken for ham', 'taught-ham', null, {}, { lesson: { label: 'ham', origin: 'training' } }, {}],
  ['deleted', 'deleted', 'deleted', flagged('\\Deleted'), {}, {}],
  ['answered', 'valued', 'valued', flagged('\\Answered', '\\Seen'), {}, {}],
  ['flagged', 'valued', 'valued', flagged('\\Flagged'), {}, { moveRead: true }],
  ['seen before', 'seen-before', null, { seenBefore: true }, {}, {}],
  ['imported', 'backdated', null, { backdated: true }, {}, {}],
  ['claimed by this agent', null, null, flagged(OWN), {}, {}],
  ['claimed by another', 'other-agent', 'other-agent', flagged(FOREIGN), {}, {}],
  ['found unsure by another', 'other-agent', null, flagged('junco-unsure'), {}, { standingBy: true }],
  ['read', 'read', null, flagged('\\Seen'), {}, {}],
  ['read, with moveRead', null, null, flagged('\\Seen'), {}, { moveRead: true }],
  ['marked $NotJunk', null, null, flagged('$NotJunk'), {}, {}],
])(
  'spam that is %s is spared by the agent as %s, and by a scan as %s',
  (_, agent, scan, candidate, memory, changes) => {
    const by = (mover) =>
      protectionOf({ ...flagged(), ...candidate }, { ...blank, ...memory }, { ...stance, ...changes }, mover);
    expect([by('agent'), by('scan')]).toEqual([agent, scan]);
  },
);

test.each([
  ['spam', {}, 'spam'],
  ['spam', { whitelisted: true }, 'ham'],
  ['spam', { textUnread: true }, 'unsure'],
  ['spam', { onlyOrdinaryAttachmentIsSpam: true }, 'unsure'],
  ['ham', { textUnread: true }, 'ham'],
  ['spam', { awaitedAnswer: true }, 'unsure'],
  ['ham', { awaitedAnswer: true }, 'ham'],
  ['ham', { coverIsSpam: true }, 'unsure'],
])('the verdict %s with %j counts as %s', (verdict, overrides, result) =>
  expect(overrule(verdict, overrides)).toBe(result),
);

const ANSWER = 'replies-to-own-mail';
const taught = (label, ...signals) => ({ label, isSure: true, document: { signals } });

test.each([
  ["a reply to someone else's mail", false, ['reply'], false, []],
  ['a reply', true, [ANSWER], false, []],
  ['a reply from a junked sender', false, [ANSWER], false, [taught('spam')]],
  ['a reply from a sender who was junked, then rescued', true, [ANSWER], false, [taught('ham'), taught('spam')]],
  ['a reply after a junked forgery', true, [ANSWER], false, [taught('spam', 'dmarc-fail')]],
  ['a forged reply after a junked forgery', false, [ANSWER, 'dmarc-fail'], false, [taught('spam', 'dmarc-fail')]],
  ['a reply after mail went to Junk unread', true, [ANSWER], false, [{ ...taught('spam'), isSure: false }]],
  ['backscatter', false, [], true, []],
  ['a bounce after junked backscatter', true, [ANSWER], true, [taught('spam')]],
  ['a bounce after a junked one that also named own mail', false, [ANSWER], true, [taught('spam', ANSWER)]],
])('%s is awaited: %s', (_, awaited, signals, isBounce, lessons) =>
  expect(isAwaitedAnswer({ signals }, isBounce, () => lessons)).toBe(awaited),
);

const backlog = [
  { uid: 1, date: now - HOUR, spamValue: 3, ...flagged() },
  { uid: 2, date: now - HOUR, spamValue: 2, ...flagged('$Junk', '$NotJunk') },
  { uid: 3, date: now, spamValue: null, ...flagged() },
  { uid: 4, date: now - HOUR, spamValue: 4, ...flagged() },
  { uid: 5, date: now, spamValue: 5, ...flagged('$NotJunk') },
];

test.each([
  [0, 0, 0, []],
  [1, 1, 0, [4, 5]],
  [2, 1, 0, [4, 2, 5]],
  [3, 1, 0, [4, 2, 1, 5]],
  [3, 1, 1, [4, 2, 5]],
  [3, 4, 0, [4, 5]],
  [50, 1, 0, [4, 5]],
])('%i gaps, at %i looks in a row, with %i held before, hold back %j', (gaps, looksWithGaps, held, uids) =>
  expect([...possibleRescues(backlog, { gaps, looksWithGaps }, held)]).toEqual(uids),
);

test.each([
  [0, 0, { gaps: 1, looksWithGaps: 2 }],
  [3, 3, { gaps: 1, looksWithGaps: 0 }],
  [3, 1, { gaps: 3, looksWithGaps: 3 }],
])('%i new UIDs in Junk, of which %i were seen, give %j', (issued, seen, counted) =>
  expect(countGaps({ gaps: 1, looksWithGaps: 2 }, issued, seen)).toEqual(counted),
);
