import { expect, onTestFinished, test } from 'vitest';
import { teach, undoLesson } from '../../../agent/learning/teaching.ts';
import { readWhole } from '../../../agent/mail/attachments/read-whole.ts';
import { identify } from '../../../agent/mail/identity.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { taughtLetter } from '../../../agent/policy/lesson.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { toLesson } from '../../../agent/store/lessons.ts';
import { storesOn } from '../../../agent/store/stores.ts';
import { FILTER_HOP, multipart, wrapped } from '../../rigs/wrappers.ts';

const FROM = 'From: Ida Moss <ida@mill.test>';
const PASS = 'Authentication-Results: mx.example.org; dkim=pass; dmarc=pass\nDKIM-Signature: d=mill.test';
const ORIGINAL = `${PASS}\n${FROM}\nSubject: Rye\nContent-Type: text/plain; charset=iso-8859-1\n\nGr\xfc\xdfe, the rye is in.\n`;
const OUTSIDE = 'Received: from localhost (unknown [192.0.2.9]) by mx.example.org with ESMTP';
const read = (text) => readMessage(Buffer.from(text, 'latin1'));

test.each([
  ['message/rfc822', 'attachment', ''],
  ['message/rfc822', 'inline', 'Received: from mx.example.org ([10.0.0.2]) by store.example.org with LMTP\n'],
  ['text/plain', 'inline', 'Received: by mx.example.org (Postfix, from userid 5001)\n'],
  ['text/plain', 'attachment', 'Received: from localhost (localhost [127.0.0.1]) by mx.example.org with ESMTP\n'],
])("a filter's wrapper around %s, %s, reads as the original would have arrived", async (type, disposition, hop) => {
  const text = wrapped(`${hop}${FILTER_HOP}\n${FROM}`, ORIGINAL, { type, disposition });
  const { document, envelope } = await read(hop + ORIGINAL);
  for (const source of [text, text.replaceAll('\n', '\r\n')]) {
    const message = await read(source);
    expect(message).toMatchObject({ document, envelope, identity: identify(Buffer.from(source, 'latin1')) });
    expect(message).not.toHaveProperty('hasUnreadAttachments');
  }
});

test.each([
  ['came from outside', `${OUTSIDE}\n${FILTER_HOP}\n${FROM}`, 'ida@mill.test'],
  ['is from someone else', `${FILTER_HOP}\nFrom: x@bad.test`, 'x@bad.test'],
  ['passed DMARC for someone else', `${PASS}\n${OUTSIDE}\nFrom: x@bad.test`, 'x@bad.test'],
])('a wrapper that %s gains no sender and no authentication, and keeps its text', async (_, headers, sender) => {
  const { document, envelope, wrapping } = await read(wrapped(headers, ORIGINAL, { note: 'Cheap pills' }));
  expect(envelope.sender).toBe(sender);
  expect(document.signals.filter((signal) => /signed|dmarc/.test(signal))).toEqual([]);
  expect(wrapping).toMatchObject({ isLocal: false, cover: { body: 'Cheap pills' } });
});

test.each([FILTER_HOP, OUTSIDE])('a failure of DMARC shows through a wrapper with "%s"', async (hop) => {
  const { envelope } = await read(wrapped(`${hop}\n${FROM}`, ORIGINAL.replace('dmarc=pass', 'dmarc=fail')));
  expect(envelope.failsDmarc).toBe(true);
});

test("the original's attachments are read", async () => {
  const original = multipart(FROM, ['Content-Type: text/plain\nContent-Disposition: attachment\n\nRye'], {
    boundary: 'in',
  });
  expect((await readWhole(Buffer.from(wrapped(`${FILTER_HOP}\n${FROM}`, original)))).document.body).toBe('Rye');
});

const attached = `Content-Type: message/rfc822\n\n${ORIGINAL}`;
const encoded = `Content-Type: application/octet-stream; name="a.eml"\nContent-Transfer-Encoding: base64\n\n${btoa(ORIGINAL)}`;
const carrying = (sections, type?) => multipart('From: desk@isp.test\nSubject: Fwd', sections, { type });
const report = carrying(
  ['\nA complaint.', 'Content-Type: message/feedback-report\n\nFeedback-Type: abuse', attached],
  'report; report-type=feedback-report',
);

test.each([
  ['an abuse report', report, ['Rye', 'Rye', 'Rye', 'Fwd']],
  ['a bare forward', carrying(['\nSee this', attached]), ['Fwd', 'Rye', 'Rye', 'Fwd']],
  ['an encoded forward', carrying([encoded]), ['Fwd', 'Rye', 'Rye', 'Fwd']],
  ['a forward with a letter', carrying([`\n${'Some words. '.repeat(20)}`, attached]), ['Fwd', 'Fwd', 'Fwd', 'Fwd']],
  ['a forward with a link', carrying(['\nhttps://pills.test', attached]), ['Fwd', 'Fwd', 'Fwd', 'Fwd']],
  ['a bounce', carrying(['\nFailed.', attached], 'report; report-type=delivery-status'), ['Fwd', 'Fwd', 'Fwd', 'Fwd']],
])('%s has its own rule for being scored, junked, taught as ham and kept', async (_, text, subjects) => {
  const message = await read(text);
  const lessons = [
    { label: 'spam', origin: 'drag' },
    { label: 'ham', origin: 'command' },
    { label: 'ham', origin: 'kept' },
  ];
  const letters = [message, ...lessons.map((lesson) => taughtLetter(message, lesson))];
  expect(letters.map(({ document }) => document.subject)).toEqual(subjects);
});

test('rescuing a junked report does not make ham of the spam in it, and undo restores the lesson', async () => {
  const stores = storesOn(Ledger.open(':memory:'));
  onTestFinished(() => stores.ledger.close());
  const message = await read(report);
  const owner = { ownAddresses: new Set(), hasSent: () => false };
  const lesson = () => toLesson(stores.lessons.find(message.identity));
  for (const label of ['spam', 'ham'])
    teach(stores, message, owner, { label, origin: 'button', account: null, date: 0, why: '' });
  expect(lesson()).toMatchObject({ label: 'ham', document: { subject: 'Fwd' } });
  undoLesson(stores, stores.history.lastUndoable()[0]);
  expect(lesson()).toMatchObject({ label: 'spam', document: { subject: 'Rye' } });
});
