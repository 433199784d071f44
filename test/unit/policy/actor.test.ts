import { expect, test } from 'vitest';
import { whoJunked, whoTookOut } from '../../../agent/policy/actor.ts';
import { oldestFreshAge, seemsOlderThan } from '../../../agent/policy/backdating.ts';
import { wasReallySent } from '../../../agent/policy/sent.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import { blank, FOREIGN, flagged, junked, kept, now, OWN } from './fixtures.ts';

const good = { looksLegitimate: true };

test.each([
  ['never seen', 'server', {}, { track: null }],
  ['never seen, and read', 'server', flagged('\\Seen'), { track: null }],
  ['never seen, but old', 'someone', { backdated: true }, { track: null }],
  ['read', 'person', { ...good, ...flagged('\\Seen', 'Junk') }, {}],
  ['unread', 'someone', good, {}],
  ['good, unread and newly marked', 'filter', { ...good, ...flagged('Junk') }, {}],
  [
    'the same, after the Spam button',
    'person',
    { ...good, ...flagged('Junk') },
    { lesson: { label: 'spam', origin: 'button' } },
  ],
  ['doubtful, unread and newly marked', 'someone', flagged('Junk'), {}],
  ['marked since it came', 'someone', { ...good, ...flagged('Junk') }, { track: { ...kept, staleKeyword: true } }],
  ['marked both ways', 'someone', { ...good, ...flagged('$Junk', '$NotJunk') }, {}],
  ['on its way by a recorded move', 'junco', {}, { movePending: true }],
  ['claimed by another agent', 'junco', flagged(FOREIGN), {}],
  ['with a claim left over from before its rescue', 'someone', flagged(FOREIGN), { rescued: true }],
  ['with a leftover claim of its own', 'someone', flagged(OWN), {}],
])('mail in Junk that is %s was put there by %s', (_, actor, arrival, memory) =>
  expect(whoJunked({ ...flagged(), ...arrival }, { ...blank, track: kept, ...memory }, OWN)).toBe(actor),
);

const justMoved = { ...junked, placedBy: 'junco', newInJunk: true };

test.each([
  ['gone from Junk', 'person', {}, {}],
  ['still in Junk', 'undecided', {}, { stillInJunk: true }],
  ['in a mirror', 'rule', { inMirror: true }, {}],
  ['in Trash or Sent as well', 'rule', { setAside: true }, {}],
  ['there since it came to Junk', 'rule', {}, { track: { ...junked, newInJunk: true }, stillInJunk: true }],
  ['gone before the other folders were listed', 'rule', {}, { track: { ...junked, newInJunk: true } }],
  ['without the claim that it was moved with', 'rule', {}, { track: justMoved }],
  ['with that claim', 'person', flagged(OWN), { track: justMoved }],
  ['back in the inbox without it', 'person', { role: 'watched' }, { track: justMoved }],
  ["the provider's, and claimed", 'junco', flagged(FOREIGN), {}],
])('mail from Junk that is %s was taken out by %s', (_, actor, arrival, memory) =>
  expect(whoTookOut({ role: 'ordinary', ...flagged(), ...arrival }, { ...blank, track: junked, ...memory })).toBe(
    actor,
  ),
);

const [ME, ALIAS, FRIEND] = ['me@example.org', 'alias@example.org', 'friend@partner.test'];

test.each([
  ['written by the person', true, {}, false],
  ['written from a new alias', true, { sender: ALIAS }, false],
  ['a blind copy to themselves', true, { delivered: true, authenticated: true }, true],
  ['forged and delivered', false, { delivered: true }, false],
  ['forged and labelled as the inbox', false, {}, true],
  ['failing DMARC', false, { failsDmarc: true }, false],
  ['misfiled', false, { sender: FRIEND, delivered: true, authenticated: true }, false],
  ['misfiled, with no trace of delivery', false, { sender: FRIEND, recipients: [ME] }, false],
])('mail in Sent that is %s counts as sent: %s', (_, sent, envelope, seenReceived) =>
  expect(
    wasReallySent(
      { envelope: { sender: ME, recipients: [FRIEND], authenticated: false, ...envelope }, seenReceived },
      new Set([ME]),
    ),
  ).toBe(sent),
);

test('a last look that lies in the future does not make deliveries old', () => {
  expect(oldestFreshAge(now + DAY, now)).toBe(30 * MINUTE);
  expect(oldestFreshAge(now - DAY, now)).toBe(DAY + 30 * MINUTE);
});

test.each([
  ['a delivery', 'no', now, now, now],
  ['an import', 'surely', now - DAY, now, now],
  ['a delivery, with the computer ahead', 'maybe', now, now, now + DAY],
  ['a delivery, after mail dated in the future', 'maybe', now, now + DAY, now],
])('%s seems old: %s', (_, seems, ...times) => expect(seemsOlderThan(HOUR, ...times)).toBe(seems));
