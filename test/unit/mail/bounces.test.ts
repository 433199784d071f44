import { expect, test } from 'vitest';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { multipart } from '../../rigs/wrappers.ts';

const RETURNED = 'From: me@example.org\nMessage-ID:\n <1@example.org>\n\nHello';
const report = (section) =>
  multipart('From: robot@mx.test', ['\nFailed.', section], { type: 'report; report-type=delivery-status' });

test.each([
  ['an attached message', report(`Content-Type: message/rfc822\n\n${RETURNED}`), true],
  ['an inline message', report(`Content-Type: message/rfc822\nContent-Disposition: inline\n\n${RETURNED}`), true],
  [
    'encoded headers',
    report(`Content-Type: text/rfc822-headers\nContent-Transfer-Encoding: base64\n\n${btoa(RETURNED)}`),
    true,
  ],
  ["a daemon's free text", `From: MAILER-DAEMON@mx.test\n\nFailed. A copy follows.\n\n${RETURNED}`, true],
  ['an ordinary letter', `From: ida@mill.test\n\n${RETURNED}`, false],
])('an id in %s names what bounced', async (_, text, bounce) => {
  const { envelope } = await readMessage(Buffer.from(text));
  expect(envelope).toMatchObject({ bounce, references: bounce ? ['<1@example.org>'] : [] });
});
