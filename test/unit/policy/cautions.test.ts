import { expect, test } from 'vitest';
import { personalise } from '../../../agent/mail/personalise.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { cautionsAbout } from '../../../agent/policy/cautions.ts';
import { message, READER } from '../../rigs/messages.ts';

const OWNER = { ownAddresses: new Set([READER]), hasSent: () => false };
const checked = (outcome) => ({ 'Authentication-Results': `mx.example.org; dmarc=${outcome}` });
const TRACKED = '<a href="https://clicks.example.net/1">www.example.com</a>';

async function cautions(parts, { isKnown = false, isHtml = false } = {}) {
  const text = message(parts).toString();
  const read = await readMessage(Buffer.from(isHtml ? text.replace('text/plain', 'text/html') : text));
  return cautionsAbout(personalise(read, OWNER), read.envelope, () => isKnown).join();
}

test.each([
  ['look-alike letters', { body: 'Verify your wаllet recоvery phrаse now' }, /look-alike letters/],
  ['a failed check', { headers: checked('fail') }, /may be forged/],
  ['an address in the name', { from: '"help@bank.example" <x@deals.test>' }, /other than the real one/],
  ['your own address', { from: READER, headers: checked('none') }, /your own address/],
  ['a link to a number', { body: 'See http://203.0.113.9/pay' }, /bare number/],
])('%s raises a caution', async (_, parts, expected) => expect(await cautions(parts)).toMatch(expected));

test.each([
  ['a plain letter', { body: 'See you on Saturday' }],
  ['Russian', { body: 'Встреча в субботу, see you' }],
  ['a note to yourself', { from: READER, headers: checked('pass') }],
  ['a link to your router', { body: 'Open http://192.168.1.1/admin' }],
])('%s raises none', async (_, parts) => expect(await cautions(parts)).toBe(''));

test('a link that shows another site raises one, unless a proven sender that you know counts clicks', async () => {
  const newsletter = { from: 'news@example.com', body: TRACKED, headers: checked('pass') };
  expect(await cautions(newsletter, { isHtml: true })).toMatch(/leads to another/);
  expect(await cautions({ ...newsletter, headers: {} }, { isHtml: true, isKnown: true })).toMatch(/leads to another/);
  expect(await cautions(newsletter, { isHtml: true, isKnown: true })).toBe('');
});
