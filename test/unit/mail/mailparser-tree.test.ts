import { once } from 'node:events';
import { MailParser } from 'mailparser';
import { expect, test } from 'vitest';

const CHANGED = "mailparser's private `tree` has changed; agent/mail/mime.ts reads it by a cast, and must follow";

const MESSAGE = `Content-Type: multipart/mixed; boundary=edge

--edge
Content-Type: text/plain; charset=iso-8859-1

caf\xe9
--edge
Content-Type: text/html

<p>caf\xe9</p>
--edge
Content-Type: application/pdf
Content-Disposition: attachment; filename=a.pdf

%PDF
--edge--
`;

test("mailparser's private tree has every field that mime.ts reads", async () => {
  const parser = new MailParser({ skipHtmlToText: true, defaultTextCharset: 'binary' });
  const attachments = [];
  parser.on('data', (data) => {
    if (data.type !== 'attachment') return;
    attachments.push(data);
    data.content.resume();
    data.release();
  });
  await once(parser.end(Buffer.from(MESSAGE, 'latin1')), 'end');

  const leaf = (contentType, node, more) => ({ contentType, node, children: [], ...more });
  expect(parser.tree, CHANGED).toMatchObject({
    contentType: 'multipart/mixed',
    node: { filename: false, charset: false },
    children: [
      leaf('text/plain', { filename: false, charset: 'iso-8859-1' }, { textContent: 'café' }),
      leaf('text/html', { filename: false, charset: false }, { textContent: '<p>caf\xe9</p>' }),
      leaf('application/pdf', { filename: 'a.pdf', charset: false }),
    ],
  });
  const { headers, textContent } = parser.tree.children[2];
  expect(textContent, CHANGED).toBeUndefined();
  expect(headers, CHANGED).toBeDefined();
  expect(headers, CHANGED).toBe(attachments[0].headers);
});
