import { expect, test } from 'vitest';
import { decideImplicit } from '../../../agent/policy/implicit.ts';
import { decideDrag, effectOnSender, precedence } from '../../../agent/policy/lesson.ts';
import { decideTraining } from '../../../agent/policy/training.ts';
import { DAY, HOUR, WEEK } from '../../../shared/time.ts';
import { blank, flagged, junked, now } from './fixtures.ts';

test.each([
  ['spam', 'drag', 'junked', { actor: 'person' }, {}],
  ['spam', 'drag', null, { actor: 'someone' }, {}],
  ['spam', 'button', 'junked', {}, {}],
  ['spam', 'button', null, {}, { forged: true }],
  ['spam', 'command', null, {}, {}],
  ['spam', 'command', 'junked', {}, { isLearned: () => true }],
  ['spam', 'provider', null, {}, { isLearned: () => true }],
  ['ham', 'drag', 'rescue', { actor: 'person' }, {}],
  ['ham', 'drag', null, { actor: 'person' }, { forged: true }],
  ['ham', 'button', null, { confirms: true }, {}],
  ['ham', 'command', null, {}, {}],
  ['ham', 'kept', null, {}, {}],
])('%s by %s has the effect %s on its sender, given %j and %j', (label, origin, effect, act, sender) =>
  expect(effectOnSender({ label, origin, ...act }, { forged: false, isLearned: () => false, ...sender })).toBe(effect),
);

const given = (text) => text && { label: text.split(' ')[0], origin: text.split(' ')[1] };

test.each([
  ['ham kept', null, false, 'teach'],
  ['ham kept', null, true, 'nothing'],
  ['spam provider', 'ham training', false, 'nothing'],
  ['ham drag', 'ham training', true, 'teach'],
  ['ham drag', 'spam button', false, 'teach'],
  ['spam drag', 'spam button', false, 'nothing'],
  ['spam button', 'spam drag', false, 'sender-only'],
  ['spam drag', 'spam command', false, 'teach'],
  ['spam command', 'spam command', false, 'nothing'],
])('%s over %s, undone before: %s, is to %s', (act, before, undone, outcome) =>
  expect(precedence(given(act), given(before), undone)).toBe(outcome),
);

test.each([
  [HOUR, 'person', null, 'undo'],
  [HOUR, 'person', 'ham', 'undo'],
  [HOUR, 'person', 'spam', 'teach'],
  [HOUR, 'someone', null, 'teach'],
  [2 * DAY, 'person', null, 'teach'],
])('a rescue %i ms after a drag by %s over the label %s is to %s', (age, placedBy, previousLabel, kind) => {
  const lastDrag = { historyId: 1, at: now - age, label: 'spam', previousLabel };
  expect(decideDrag('ham', 'person', { ...blank, track: { ...junked, placedBy }, lastDrag }, now).kind).toBe(kind);
});

const read = flagged('\\Seen');

test.each([
  ['kept for a day', 'kept', 'server', DAY, {}, 'wait'],
  ['kept for a week', 'kept', 'server', WEEK, {}, 'ham'],
  ['that was unsure and lies unopened', 'kept', 'server', 5 * WEEK, { verdict: 'unsure' }, 'nothing'],
  ['that was unsure, read and kept', 'kept', 'server', WEEK, { ...read, verdict: 'unsure' }, 'ham'],
  ['spam kept for a week', 'kept', 'server', WEEK, { verdict: 'spam' }, 'wait'],
  ['spam that was answered', 'kept', 'server', 0, { verdict: 'spam', ...flagged('\\Answered') }, 'ham'],
  ['left in Junk by the provider', 'junk', 'server', WEEK, { verdict: 'spam' }, 'spam'],
  ['from a friend, left in Junk', 'junk', 'server', WEEK, { ...read, sender: 'whitelisted' }, 'nothing'],
  ['from a known sender, unread in Junk', 'junk', 'server', WEEK, { verdict: 'spam', sender: 'known' }, 'wait'],
  ['from a known sender, read and left in Junk', 'junk', 'server', WEEK, { ...read, sender: 'known' }, 'spam'],
  ['that looks legitimate, unread in Junk', 'junk', 'server', WEEK, {}, 'wait'],
  ['that looks legitimate, never read in Junk', 'junk', 'server', 5 * WEEK, {}, 'nothing'],
  ['that looks legitimate, read and left in Junk', 'junk', 'server', WEEK, read, 'spam'],
  ['that another filter junked', 'junk', 'filter', WEEK, { verdict: 'unsure' }, 'wait'],
  ['that another filter junked, read and left', 'junk', 'filter', WEEK, read, 'spam'],
  ['left in Junk by Junco', 'junk', 'junco', WEEK, { verdict: 'spam' }, 'nothing'],
])('the implicit lesson of mail %s', (_, side, placedBy, age, rest, outcome) => {
  const resting = { track: { side, placedBy, since: now - age }, ...flagged(), verdict: 'ham', sender: 'stranger' };
  expect(decideImplicit({ ...resting, ...rest }, now)).toBe(outcome);
});

test.each([
  [{}, 'ham'],
  [{ belongsElsewhere: true }, 'nothing'],
  [{ inJunk: true }, 'spam'],
  [{ inJunk: true, movedByJunco: true }, 'nothing'],
  [{ inJunk: true, senderTrusted: true }, 'review'],
])('first training takes %j for %s', (found, outcome) => expect(decideTraining(found)).toBe(outcome));
