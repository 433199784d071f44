import { beforeAll, expect, test } from 'vitest';
import { CLASSIFIERS } from '../../../agent/classify/registry.ts';
import { personalise } from '../../../agent/mail/personalise.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { explained, mail, OPTIONS } from './fixtures.ts';

const READER = { ownAddresses: new Set(['home@example.org']), hasSent: (id) => id.includes('sent') };
const classifier = CLASSIFIERS.default(OPTIONS);
let serial = 0;

/** Ham and spam share their wording, their layout and their relays, so only their identifiers tell them apart. */
async function offer({ name, domain, signer = domain, link = domain, dmarc = 'pass', extra = [] }) {
  const { subject, body } = mail('spam', ++serial);
  const relay = (hop) => `Received: from out${(serial * 7 + hop) % 23}.relay${hop}.example.net by mx${hop}.example.org`;
  const raw = [
    ...Array.from({ length: 12 }, (_, hop) => relay(hop)),
    `Authentication-Results: mx.example.org; spf=pass; dkim=pass; dmarc=${dmarc}`,
    `DKIM-Signature: v=1; d=${signer}; s=mail`,
    `From: ${name} <offers@${domain}>`,
    'To: home@example.org',
    `Subject: ${subject}`,
    ...extra,
    'Content-Type: text/html',
    '',
    `<table><tr><td>${body} <a href="https://${link}/offer">See more</a></td></tr></table>`,
  ];
  return personalise(await readMessage(Buffer.from(raw.join('\r\n'))), READER);
}

const label = (seed) => (Math.imul(seed + 1, 0x9e3779b1) >>> 0).toString(36);
const shop = (index) => ({ name: `Shop ${label(index)}`, domain: `news.example-${label(index)}.co.uk` });
const stranger = () => shop(1000 + serial);
const score = async (parts) => classifier.score(await offer(parts));

beforeAll(async () => {
  for (let round = 0; round < 240; round++) {
    classifier.learn(await offer(shop(round % 20)), 'ham');
    if (round % 3 === 0) classifier.learn(await offer(stranger()), 'spam');
    if (round % 30 === 10)
      classifier.learn(await offer({ ...stranger(), extra: ['In-Reply-To: <sent@example.org>'] }), 'ham');
    if (round % 30 === 15)
      classifier.learn(await offer({ ...stranger(), extra: ['In-Reply-To: <x@example.net>'] }), 'spam');
    if (round % 30 === 20)
      classifier.learn(await offer({ ...shop(round % 7), signer: stranger().domain, dmarc: 'fail' }), 'spam');
  }
});

test('known shops are ham and signed strangers spam, although they read alike', async () => {
  for (let index = 0; index < 20; index++) {
    expect(await score(shop(index))).toBeLessThan(0);
    expect(await score(stranger())).toBeGreaterThan(0);
  }
});

test("a new host under a known shop's registered domain is ham, and a look-alike domain earns less trust", async () => {
  const { name, domain } = shop(3);
  const related = await score({ name, domain: domain.replace('news.', 'orders.') });
  const lookAlike = await score({ name, domain: domain.replace('.co.uk', '.example.co.uk') });
  expect(related).toBeLessThan(0);
  expect(lookAlike).toBeGreaterThan(related + 0.5);
});

test("a known shop's name on a stranger's address is spam", async () => {
  expect(await score({ ...stranger(), name: shop(4).name })).toBeGreaterThan(0);
});

test('a forged sender does not inherit the history of the real one', async () => {
  expect(await score({ ...shop(12), signer: stranger().domain, dmarc: 'fail' })).toBeGreaterThan(0);
});

test("a stranger's reply is ham only if it answers the person's own mail", async () => {
  expect(await score({ ...stranger(), extra: ['In-Reply-To: <sent-2@example.org>'] })).toBeLessThan(0);
  expect(await score({ ...stranger(), extra: ['In-Reply-To: <y@example.net>'] })).toBeGreaterThan(0);
});

test('a link to a domain known from spam counts, on whichever host', async () => {
  const link = 'example-prizes.co.uk';
  for (const host of ['a', 'b', 'c']) classifier.learn(await offer({ ...stranger(), link: `${host}.${link}` }), 'spam');
  const { reasons } = explained(classifier, await offer({ ...shop(5), link: `d.${link}` }));
  expect(reasons.find(({ text }) => text === `it links to ${link}, a site seen only in spam`).weight).toBeGreaterThan(
    0,
  );
});

test('header evidence is gathered under plain names', async () => {
  const { reasons } = explained(classifier, await offer(shop(6)));
  expect(reasons[0]).toMatchObject({
    kind: 'sender',
    text: expect.stringMatching(/^you have kept \d+ messages from this sender$/),
  });
  expect(reasons.filter(({ text }) => /relay|mx\d/.test(text))).toEqual([]);
});
