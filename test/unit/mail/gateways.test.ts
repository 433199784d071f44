import { expect, test } from 'vitest';
import { readMessage } from '../../../agent/mail/read-message.ts';

const read = (headers, body = '') => readMessage(Buffer.from(`From: ida@mill.test\n${headers}\n\n${body}\n`));
const documentOf = async (headers, body) => (await read(headers, body)).document;

const safeLink = (url) => `https://eur02.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05%7C`;
const V3 = 'https://urldefense.com/v3/__https://flour.com/rye*bread**Bx?id=7__;K35-fg!!AbC!dEf$';

test.each([
  [safeLink('https://flour.com/rye?id=7'), 'flour.com/rye'],
  ['https://urldefense.proofpoint.com/v1/url?u=http://flour.com/rye%3Fid%3D7&k=a', 'flour.com/rye'],
  ['https://urldefense.proofpoint.com/v2/url?u=https-3A__flour.com_rye-2Dbread-3Fid-3D7&d=a', 'flour.com/rye-bread'],
  [V3, 'flour.com/rye+bread~~~x'],
  ['https://urldefense.com/v3/__https:/flour.com/rye__;!!AbC$', 'flour.com/rye'],
  [safeLink(V3), 'flour.com/rye+bread~~~x'],
  [
    'https://safelinks.protection.outlook.com.bad.net/?url=https://flour.com',
    'safelinks.protection.outlook.com.bad.net',
  ],
  ['https://urldefense.com@bad.net/v2/url?u=https-3A__flour.com', 'bad.net/v2/url'],
  ['https://urldefense.com/v2/url?u=-ZZ', 'urldefense.com/v2/url'],
])('%s leads to %s', async (link, target) =>
  expect(await documentOf('Subject: Rye', `See ${link}`)).toMatchObject({ body: `See ${target}`, links: [target] }),
);

test.each([
  ['flour.com', 'https://flour.com/', false],
  [safeLink('https://flour.com/'), 'https://flour.com/', false],
  ['flour.com', 'https://bad.net/', true],
])('a guarded link that shows %s and leads to %s misleads: %s', async (text, target, misleads) => {
  const { signals } = await documentOf('Content-Type: text/html', `<a href="${safeLink(target)}">${text}</a>`);
  expect(signals.includes('link-shows-other-domain')).toBe(misleads);
});

test.each([
  'CAUTION: This email originated from outside of the organization. Do not click links or open attachments unless you recognize the sender and know the content is safe.',
  "[You don't often get email from ida@mill.test. Learn why this is important at https://aka.ms/LearnAboutSenderIdentification ]",
  'ZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nThis message came from outside your organization.\nZjQcmQRYFpfptBannerEnd',
  'ACHTUNG: Diese E-Mail stammt von einem externen Absender.',
])('the banner "%s" changes nothing', async (banner) =>
  expect(await documentOf('Subject: [EXTERNAL] Re: [EXT] Rye', `${banner}\n\nThe rye is in.`)).toEqual(
    await documentOf('Subject: Re: Rye', 'The rye is in.'),
  ),
);

test.each([
  ['CAUTION: This email originated from outside. Cheap pills! Do not click links.', 'Cheap pills!'],
  ['ZjQcmQRYFpfptBannerStart Cheap pills! ZjQcmQRYFpfptBannerEnd', 'Cheap pills!'],
  ["You don't often get email from cheap@pills.test.", "You don't often get email from cheap@pills.test."],
])('nothing can be hidden in the banner "%s"', async (banner, body) =>
  expect(await documentOf('Subject: [External pills]', banner)).toMatchObject({ subject: '[External pills]', body }),
);

test.each([
  [
    ['bimi; bimi=none', 'dmarc; dmarc=pass', 'dkim-verifier; dkim=fail', 'dkim-verifier; dkim=pass', 'spf; spf=pass'],
    'dmarc=pass dkim=fail dkim=pass spf=pass',
  ],
  [
    ['dmarc; dmarc=none', 'dkim-verifier; dkim=none', 'spf; spf=none', 'dmarc; dmarc=pass'],
    'dmarc=none dkim=none spf=none',
  ],
  [['spf; spf=none', 'other; dmarc=pass'], 'spf=none'],
])("iCloud's results %j read as %s", async (results, outcomes) => {
  const lines = results.map((result) => `Authentication-Results: ${result.replace(';', '.icloud.com;')}`);
  expect((await documentOf(lines.join('\n'))).headers).toContainEqual(['authentication-results', outcomes]);
});
