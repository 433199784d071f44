import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { splitMbox } from '../../../agent/mail/files/mbox.ts';
import { readSources } from '../../../agent/mail/files/sources.ts';
import { LIMITS } from '../../../agent/mail/limits.ts';
import { folderWith } from '../../rigs/folder-with.ts';
import { emlx } from '../../rigs/mail-files.ts';

const NOTE = 'From: ida@example.org\nSubject: Note\n\nHello\n';
const member = (text, status = '0001') => `From - Tue Jan 02 00:00:00 2024\nX-Mozilla-Status: ${status}\n${text}\n`;

/** The text of each message and, for a file that is reported, its error. */
async function sourcesIn(files, named = '') {
  const folder = folderWith(files);
  const found = {};
  for await (const source of readSources(`${folder}/${named}`)) {
    if ('raw' in source) found[relative(folder, source.source)] = Buffer.from(source.raw).toString();
    else if (source.matters) found[relative(folder, source.source)] = source.error;
  }
  return found;
}

it('a folder gives its mail and nothing else', async () => {
  const found = await sourcesIn({
    'a.eml': NOTE,
    Inbox: member(NOTE) + member(NOTE, '0009') + member(NOTE),
    'Inbox.msf': NOTE,
    Trash: '',
    'notes.txt': 'not mail',
    'maildir/cur/1:2,S': NOTE,
    'maildir/cur/2:2,ST': NOTE,
    'maildir/tmp/3': NOTE,
    'maildir/.Work/new/4': NOTE,
    'maildir/dovecot.index': NOTE,
  });
  expect(Object.keys(found)).toEqual(['Inbox#1', 'Inbox#3', 'a.eml', 'maildir/.Work/new/4', 'maildir/cur/1:2,S']);
});

it('what merely has a line like a header is not mail', async () => {
  const found = await sourcesIn({
    'ida.vcf': 'BEGIN:VCARD\nFN:Ida\nEMAIL:ida@example.org\nEND:VCARD\n',
    'lunch.ics': 'BEGIN:VCALENDAR\nSUMMARY:Lunch\nEND:VCALENDAR\n',
    'todo.txt': 'Subject: things to do\nTo: the shops\n',
    'letter.txt': 'Dear Ida,\nFrom: me\nTo: you\n',
    'INBOX.mbox/Data/Messages/1.emlx': emlx(NOTE),
    'INBOX.mbox/Data/Messages/2.emlx': emlx(NOTE, 2),
    'INBOX.mbox/Data/Attachments/1/2/forwarded.eml': NOTE,
    'profile/prefs.js': '',
    'profile/cache2/entries/A1': NOTE,
    'profile/Mail/Feeds/News': member(NOTE),
  });
  expect(found).toEqual({ 'INBOX.mbox/Data/Messages/1.emlx': NOTE });
});

it.each([
  ['mail.pst', '!BDN', /Outlook data file.*readpst/],
  ['offer.msg', '\xd0\xcf\x11\xe0\nFrom: x\nTo: y\n', /Outlook message.*\.eml/],
  ['training.dat', '\xfe\xed\xfa\xce\nsubject:free', /Thunderbird's filter.*junco import/],
  ['ida.vcf', 'BEGIN:VCARD\nFN:Ida\n', /contacts.*whitelist import/],
  ['lunch.eml', 'BEGIN:VCALENDAR\nSUMMARY:Lunch\n', /calendar/],
  ['takeout.tgz', gzipSync('ustar\0'.padStart(263, '\0')).toString('latin1'), /tar archive; unpack/],
  ['settings.yml', 'colour: red\n', /does not begin with mail headers/],
  ['cut.mbox.gz', gzipSync(member(NOTE)).subarray(0, 40).toString('latin1'), /damaged or cut off/],
  ['cut.zip', 'PK\x03\x04', /damaged or cut off/],
])('%s is refused by name', async (name, text, error) => {
  expect(await sourcesIn({ [name]: Buffer.from(text, 'latin1') }, name)).toEqual({
    [name]: expect.stringMatching(error),
  });
});

it('in a folder, mail that cannot be read is reported and the rest is read', async () => {
  const found = await sourcesIn({ 'a.pst': '!BDN', 'b.msg': NOTE, 'cur/1': gzipSync(NOTE).subarray(0, 20) });
  expect(found).toEqual({
    'a.pst': expect.stringContaining('Outlook'),
    'b.msg': NOTE,
    'cur/1': expect.stringContaining('damaged'),
  });
});

it('gzipped and zipped mail reads as it does unpacked', async () => {
  const mbox = member(NOTE + 'x'.repeat(LIMITS.wholeBytes / 2)).repeat(2) + member(NOTE);
  const zip = zipSync({ 'Mail/all.mbox': Buffer.from(mbox), 'index.html': Buffer.from(NOTE) }, { level: 1 });
  const found = await sourcesIn({ 'cur/1:2,S': gzipSync(NOTE), 'a.gz': gzipSync(mbox), 'b.zip': zip });
  expect(Object.keys(found)).toHaveLength(7);
  expect(found).toMatchObject({ 'cur/1:2,S': NOTE, 'a.gz#3': member(NOTE), 'b.zip/Mail/all.mbox#3': member(NOTE) });
});

const PATCH = `From ${'1a2b3'.repeat(8)} Mon Sep 17 00:00:00 2001\n${NOTE}`;

it.each([
  'From 10:30 we meet\nin the hall',
  'From me\nPS: bring tea',
  'From Monday 10:30 we meet at the gate\nPlace: north gate',
  'From Mon Jan 4 10:30 2027 on\nPlace: north gate',
  PATCH,
])('a message is not split at %j', async (text) => {
  const saved = member(`${NOTE}\n${text}`);
  expect(await sourcesIn({ saved })).toEqual({ saved });
});

it.each([
  'From ida@example.org Mon Jan  4 10:00:00 2027',
  'From 179@xxx Mon Jan 04 10:00:00 +0000 2027\r',
  'From ida at example.org  Mon Jan  4 10:00:00 CET 2027',
  'From MAILER-DAEMON Mon Jan  4 10:00 2027 remote from hub',
  'From ida@example.org Mon, 04 Jan 2027 10:00:00 +0100',
  'From ',
  PATCH.split('\n')[0],
])('an mbox is split at %j', async (line) => {
  expect(Object.keys(await sourcesIn({ box: `${line}\n${NOTE}\n`.repeat(2) }))).toEqual(['box#1', 'box#2']);
});

it('an mbox in UTF-16, or with lines that end in CR, reads as a plain one', async () => {
  const text = member(NOTE).repeat(2);
  const found = await sourcesIn({ mac: text.replaceAll('\n', '\r'), shell: Buffer.from(`\ufeff${text}`, 'utf16le') });
  expect(Object.values(found)).toEqual(Array(4).fill(member(NOTE)));
});

it('a huge member of an mbox is cut, and the next is whole', async () => {
  const found = await sourcesIn({ big: member(NOTE + 'x'.repeat(2 * LIMITS.wholeBytes)) + member(NOTE) });
  expect(found['big#1']).toHaveLength(LIMITS.wholeBytes);
  expect(found['big#2']).toBe(member(NOTE));
});

it('a missing path is reported at once', () => {
  expect(() => readSources('/no/such.eml')).toThrow(/no file or folder \/no\/such.eml/);
});

it('an mbox splits the same wherever its chunks end', async () => {
  const sizes = fc.array(fc.nat(3000), { minLength: 1 });
  const property = fc.asyncProperty(
    sizes,
    fc.integer({ min: 1, max: 5000 }),
    fc.boolean(),
    async (sizes, step, crlf) => {
      const members = sizes.map((size) => member(NOTE + 'x'.repeat(size)).replaceAll('\n', crlf ? '\r\n' : '\n'));
      const bytes = Buffer.from(members.join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / step) }, (_, i) =>
        bytes.subarray(i * step, (i + 1) * step),
      );
      const found = [];
      for await (const raw of splitMbox(chunks)) found.push(raw.toString());
      expect(found).toEqual(members);
    },
  );
  await fc.assert(property, { seed: 1 });
});
