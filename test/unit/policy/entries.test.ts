import { expect, test } from 'vitest';
import { readContacts } from '../../../agent/mail/contacts.ts';
import { Entries, isSameCorrespondent } from '../../../agent/policy/entries.ts';
import { normaliseEntry, sweepingAmong } from '../../../agent/service/operations/list-entries.ts';

test.each([
  ['ida@a.test', 'ida+shop@a.test', true],
  ['i.da@gmail.com', 'id.a+x@googlemail.com', true],
  ['i.da@a.test', 'ida@a.test', false],
  ['bill+one@a.test', 'bill+two@a.test', false],
  ['@a.test', 'ida@mail.a.test', false],
  ['*.a.test', 'ida@mail.a.test', true],
  ['*.a.test', 'ida@a.test', true],
  ['*.a.test', 'ida@nota.test', false],
])('%s covers %s: %s', (entry, sender, covers) => {
  expect(new Entries([entry]).covering(sender)).toBe(covers ? entry : null);
  if (/^\w/.test(entry)) expect(isSameCorrespondent(entry, sender)).toBe(covers);
});

test('providers and public suffixes need confirming, and a file is no domain', () => {
  const entries = ['Gmail.com', '*.co.uk', '@*.example.org', 'Ida <ida@gmail.com>'].map(normaliseEntry);
  expect(entries).toEqual(['@gmail.com', '*.co.uk', '*.example.org', 'ida@gmail.com']);
  expect(sweepingAmong(entries)).toEqual(['@gmail.com', '*.co.uk']);
  expect(() => normaliseEntry('contacts.vcf')).toThrow('is a file');
});

const PHONE = `BEGIN:VCARD\nVERSION:2.1\nN;ENCODING=QUOTED-PRINTABLE:=C3=85=\n=73\nEMAIL;PREF;HOME:Ida@a.test\nEND:VCARD
BEGIN:VCARD\nVERSION:3.0\nNOTE:x@y.test\nitem1.EMAIL;type=INTERNET:bo@\n b.test\nEND:VCARD\n`;

test.each([
  ['vCards from phones', Buffer.from(PHONE)],
  ["Google's CSV", Buffer.from('Name,E-mail 1,Notes\n"Berg, Ida",ida@a.test ::: bo@b.test,ask x@y.test first\n')],
  ["Excel's Unicode text", Buffer.from('\uFEFFName\tMail\r\nÅs\tida@a.test\r\nBo\tBo <bo@b.test>\r\n', 'utf16le')],
])('contacts are read from %s', (_, bytes) => {
  expect(readContacts('file', bytes)).toEqual({ addresses: ['ida@a.test', 'bo@b.test'], skipped: [] });
});
