import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { discover } from '../../agent/imap/discovery.ts';
import { download } from '../../agent/imap/download.ts';
import { makeCertificates } from '../rigs/certificates.ts';

const OWN = 'autoconfig.village.test/mail/config-v1.1.xml';
const WELL_KNOWN = 'village.test/.well-known/autoconfig/mail/config-v1.1.xml';
const DATABASE = 'autoconfig.thunderbird.net/v1.1/village.test';

const certificates = makeCertificates();
afterAll(() => certificates.close());
const pem = (file: string) => readFileSync(certificates.path(file));

const entry = (host: string, socket = 'SSL', port = 993, user = '%EMAILADDRESS%') =>
  `<incomingServer type="imap"><hostname>${host}</hostname><port>${port}</port>
   <socketType>${socket}</socketType><username>${user}</username></incomingServer>`;
const file = (...entries: string[]) =>
  `<clientConfig><emailProvider>${entries.join('')}</emailProvider></clientConfig>`;
const GOOD = file(entry('imap.village.test'));

/** One loopback server stands in for every host. A URL is a redirect, and null an answer that never ends. */
async function discoverAmong(pages: Record<string, string | URL | null>, certificate = 'server') {
  const asked: string[] = [];
  const tls = { key: pem(`${certificate}.key`), cert: pem(`${certificate}.pem`) };
  const server = createServer(tls, ({ headers, url }, response) => {
    asked.push(`${headers.host}${url}`);
    const page = pages[`${headers.host}${url}`];
    if (page === null) response.write(GOOD);
    else if (page instanceof URL) response.writeHead(302, { location: page.href }).end();
    else response.writeHead(page ? 200 : 404).end(page);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const agent = new Agent({ host: '127.0.0.1', port, servername: '', ca: pem('authority.pem') });
  const found = await discover('reader@village.test', {
    resolveMx: async () => [],
    resolveSrv: async () => [],
    download: (url) => download(url, agent),
  });
  return { found, asked };
}

test.each([OWN, WELL_KNOWN])('with a file at %s, the database is not asked', async (place) => {
  const { found, asked } = await discoverAmong({
    [place]: file(entry('old.village.test', 'STARTTLS', 143), entry('imap.%EMAILDOMAIN%')),
  });
  expect(found).toEqual({ server: { host: 'imap.village.test', port: 993, tls: 'implicit' }, needsConfirming: false });
  expect(asked).not.toContain(DATABASE);
});

test('the database is sent only the domain, and a foreign host needs confirming', async () => {
  const { found, asked } = await discoverAmong({
    [DATABASE]: file(entry('imap.town.test', 'STARTTLS', 143, '%EMAILLOCALPART%')),
  });
  expect(found).toEqual({
    server: { host: 'imap.town.test', port: 143, tls: 'starttls' },
    user: 'reader',
    needsConfirming: true,
  });
  expect(asked.toSorted()).toEqual([DATABASE, OWN, WELL_KNOWN]);
});

test('a redirect over HTTPS is followed', async () => {
  const { found } = await discoverAmong({ [OWN]: new URL('https://town.test/file'), 'town.test/file': GOOD });
  expect(found?.server.host).toBe('imap.village.test');
});

test.each([
  ['a plaintext server', file(entry('imap.village.test', 'plain', 143))],
  ['a host with control characters', file(entry('\u001B[2J.village.test'))],
  ['an impossible port', file(entry('imap.village.test', 'SSL', 70_000))],
  ['a web page', '<html><p>Welcome'],
  ['an oversized file', GOOD + ' '.repeat(300_000)],
  ['an answer that never ends', null],
  ['a redirect to plain HTTP', new URL('http://127.0.0.1/file')],
  ['a circle of redirects', new URL(`https://${OWN}`)],
])('%s is passed over', async (_, page) => {
  const { found } = await discoverAmong({ [OWN]: page, [DATABASE]: file(entry('listed.village.test')) });
  expect(found?.server.host).toBe('listed.village.test');
});

test.each(['stranger', 'misnamed'])('a server with the %s certificate is asked nothing', async (certificate) => {
  expect(await discoverAmong({ [OWN]: GOOD }, certificate)).toEqual({ found: undefined, asked: [] });
});
