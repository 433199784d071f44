import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discover, domainOf } from '../../../agent/imap/discovery.ts';
import { providerOfHost, tidyPassword } from '../../../agent/imap/providers.ts';

function dnsWith(exchanges: string[] = [], services: Record<string, [string, number, number?][]> = {}) {
  return {
    download: async () => undefined,
    resolveMx: async () => exchanges.map((exchange, priority) => ({ exchange, priority })).reverse(),
    async resolveSrv(name: string) {
      const records = services[name];
      if (!records) throw new Error('ENOTFOUND');
      return records.map(([name, port, priority = 0]) => ({ name, port, priority, weight: 0 }));
    },
  };
}

test.each([
  ['Reader@GMail.COM', 'imap.gmail.com'],
  ['reader@hotmail.co.uk', 'outlook.office365.com'],
  ['reader@me.com', 'imap.mail.me.com'],
  ['reader@ymail.com', 'imap.mail.yahoo.com'],
  ['reader@fastmail.fm', 'imap.fastmail.com'],
  ['reader@gmx.de', 'imap.gmx.net'],
  ['reader@aol.com', 'imap.aol.com'],
  ['reader@pm.me', '127.0.0.1'],
  ['reader@gmail.com.test', undefined],
])('the domain of %s leads to %s', async (address, host) => {
  expect((await discover(address, dnsWith()))?.server.host).toBe(host);
});

test.each([
  [['ASPMX.L.GOOGLE.COM.'], 'Gmail'],
  [['village-test.mail.protection.outlook.com'], 'Outlook'],
  [['in1-smtp.messagingengine.com'], 'Fastmail'],
  [['mx.village.test', 'aspmx.l.google.com'], undefined],
  [['mx.google.com.village.test'], undefined],
  [['mx-aol.mail.gm0.yahoodns.net'], undefined],
])('the exchanges %j belong to %s', async (exchanges, name) => {
  expect((await discover('reader@village.test', dnsWith(exchanges)))?.provider?.name).toBe(name);
});

test('the SRV record with implicit TLS and the lowest priority is preferred', async () => {
  const dns = dnsWith([], {
    '_imaps._tcp.village.test': [
      ['spare.village.test', 993, 5],
      ['Mail.village.test.', 9993, 1],
    ],
    '_imap._tcp.village.test': [['plain.village.test', 143]],
  });
  expect(await discover('reader@village.test', dns)).toEqual({
    server: { host: 'mail.village.test', port: 9993, tls: 'implicit' },
    needsConfirming: false,
  });
});

test('where implicit TLS is not offered STARTTLS is used, and a server outside the domain needs confirming', async () => {
  const dns = dnsWith([], {
    '_imaps._tcp.village.test': [['.', 0]],
    '_imap._tcp.village.test': [['othervillage.test', 143]],
  });
  expect(await discover('reader@village.test', dns)).toEqual({
    server: { host: 'othervillage.test', port: 143, tls: 'starttls' },
    needsConfirming: true,
  });
});

test('an international domain is looked up in ASCII, and half an address has none', () => {
  expect(['reader@Bücher.test', 'reader', 'reader@', '@a.test'].map(domainOf)).toEqual([
    'xn--bcher-kva.test',
    '',
    '',
    '',
  ]);
});

test('only an app password loses its spaces', () => {
  expect(tidyPassword('IMAP.gmail.com', 'abcd efgh\u00a0ijkl mnop ')).toBe('abcdefghijklmnop');
  expect(tidyPassword('imap.gmail.com', 'correct horse')).toBe('correct horse');
  expect(tidyPassword('imap.village.test', 'abcd efgh ijkl mnop')).toBe('abcd efgh ijkl mnop');
  fc.assert(
    fc.property(fc.string(), (typed) => tidyPassword('imap.village.test', typed) === typed),
    { seed: 1 },
  );
});

test('a server on this computer is taken for Proton Mail Bridge only on its port', () => {
  expect(providerOfHost('127.0.0.1')).toBeUndefined();
  expect(providerOfHost('127.0.0.1', 1143)?.name).toBe('Proton Mail Bridge');
});
