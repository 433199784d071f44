import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import { notifierFor } from '../../agent/notices/desktop.ts';
import { isOnline } from '../../agent/notices/online.ts';
import { unlinked } from '../../agent/notices/unlinked.ts';
import { describeOutage } from '../../agent/notices/wording.ts';
import { isWorthTelling, prolong } from '../../agent/policy/outage.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';

test.each([
  ['https://evil.com/a', 'https[:]/evil[.]com/a'],
  ['www.evil.com', 'www[.]evil[.]com'],
  ['sales@evil.com', 'sales[at]evil[.]com'],
  ['evil。com evil．com evil｡com', 'evil[.]com evil[.]com evil[.]com'],
  ['evil.\u200Bcom', 'evil[.]com'],
  ['\\\\evil\\share', '/evil\\share'],
  ['skype:evil', 'skype[:]evil'],
  ['Call +1 (800) 555-0100 now', 'Call +[number] now'],
  ['Re: Lunch at 12.\r\nYes?', 'Re: Lunch at 12.  Yes?'],
])('%j is quoted as %j, in which a linkifier finds nothing', async (text, quoted) => {
  expect(unlinked(text)).toBe(quoted);
  const { textAsHtml } = await simpleParser(`Content-Type: text/plain; charset=utf-8\r\n\r\n${unlinked(text)}`);
  expect(textAsHtml).not.toContain('<a ');
});

test("an alert breaks a server's link and keeps the account's name usable", () => {
  const { lines } = describeOutage('me@example.org', 'See evil.com; run "junco account set me@example.org".');
  expect(lines[0]).toBe('See evil[.]com; run "junco account set me@example.org".');
});

test('only time awake and online counts towards the hour', () => {
  let now = 0;
  let outage = prolong(undefined, now, true);
  const look = (times: number, gap: number, online: boolean) => {
    for (let count = 0; count < times; count++) outage = prolong(outage, (now += gap), online);
    return isWorthTelling(outage);
  };
  expect(look(59, MINUTE, true)).toBe(false);
  expect(look(1, 8 * HOUR, true)).toBe(false);
  expect(look(120, MINUTE, false)).toBe(false);
  expect(look(1, MINUTE, true)).toBe(true);
});

test.each([
  { hasAddress: true, code: null, connected: [], online: true },
  { hasAddress: true, code: 'ENOTFOUND', connected: [], online: true },
  { hasAddress: true, code: 'ETIMEOUT', connected: [], online: false },
  { hasAddress: true, code: 'ETIMEOUT', connected: ['imap.other.test'], online: true },
  { hasAddress: false, code: null, connected: ['127.0.0.1'], online: false },
])('online is judged from the hosts in use: %j', async ({ hasAddress, code, connected, online }) => {
  const asked: string[] = [];
  const resolve = async (host: string) => {
    asked.push(host);
    if (code) throw Object.assign(new Error(code), { code });
  };
  expect(await isOnline('imap.mine.test', connected, { hasAddress: () => hasAddress, resolve })).toBe(online);
  expect(asked.filter((host) => host !== 'imap.mine.test')).toEqual([]);
});

test('a notice is never part of a script or of markup', () => {
  const text = '"; <b>$(x)';
  const notice = { subject: 'Junco', lines: [text] };
  expect(notifierFor('linux', notice).args.at(-1)).toBe('"; &#60;b&#62;$(x)');
  expect(notifierFor('darwin', notice).args.slice(-3)).toEqual(['--', 'Junco', text]);
  expect(notifierFor('win32', notice).args.join()).not.toContain(text);
  expect(notifierFor('win32', notice).variables).toMatchObject({ JUNCO_TEXT: text });
});
