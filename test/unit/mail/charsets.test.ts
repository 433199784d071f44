import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readMessage } from '../../../agent/mail/read-message.ts';

const read = (text, charset) => readMessage(iconv.encode(text, charset));
const inParts = (head, body) => `Content-Type: multipart/mixed; boundary=b\n\n--b\n${head}\n\n${body}\n--b--\n`;

test.each([
  ['iso-8859-1', 'Grüße aus Köln'],
  ['gbk', '会议时间改到星期五'],
  ['koi8-r', 'Встреча в пятницу'],
])('a raw subject and name in %s are read in the charset of the text', async (charset, words) => {
  const type = `Content-Type: text/plain; charset=${charset}`;
  for (const rest of [`${type}\n\nHello`, inParts(type, 'Hello')]) {
    const { document } = await read(`From: ${words} <a@example.org>\nSubject: ${words}\n${rest}`, charset);
    expect(document.subject).toBe(words);
    expect(document.headers).toContainEqual(['from', `${words} <a@example.org>`]);
  }
});

test('a subject in UTF-8 stays so beside a text in another charset', async () => {
  const { document } = await read('Subject: Grüße\nContent-Type: text/plain; charset=iso-8859-1\n\nHello', 'utf-8');
  expect(document.subject).toBe('Grüße');
});

test.each([
  ['text/html', '<meta charset="windows-1251">', 'windows-1251'],
  ['text/html', '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', 'koi8-r'],
  ['text/html; charset=utf-8', '<meta charset="windows-1251">', 'utf-8'],
  ['text/html', '', 'utf-8'],
  ['text/plain', '<meta charset="windows-1251">', 'utf-8'],
])('%s with %j is read as %s', async (type, meta, charset) => {
  const [head, body] = [`Content-Type: ${type}`, `${meta}<p>Встреча`];
  const base64 = inParts(`${head}\nContent-Transfer-Encoding: base64`, iconv.encode(body, charset).toString('base64'));
  for (const rest of [`${head}\n\n${body}`, inParts(head, body), base64])
    expect((await read(`Subject: x\n${rest}`, charset)).document.body).toContain('Встреча');
});
