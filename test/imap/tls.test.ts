import { readFileSync, writeFileSync } from 'node:fs';
import nodeTls from 'node:tls';
import { afterAll, expect, test, onTestFinished, vi } from 'vitest';
import { peekCertificate } from '../../agent/imap/certificate.ts';
import { freePort } from '../../scripts/rigs/system.ts';
import { makeCertificates } from '../rigs/certificates.ts';
import { accountAddArguments } from '../rigs/junco.ts';
import { setScene } from '../rigs/scene.ts';

const certificates = makeCertificates();
afterAll(certificates.close);

async function setTlsScene(tls: 'implicit' | 'starttls', presents?: string) {
  const implicitPort = await freePort();
  const { dovecot, login, junco } = await setScene({
    config: presents && certificates.dovecotConfig(presents, implicitPort),
  });
  const port = tls === 'implicit' ? implicitPort : login.port;
  function add(file?: string, name = 'main', who = login) {
    const trust = file ? ['--certificate', certificates.path(file)] : [];
    return junco.attempt([...accountAddArguments(name, { ...who, port }), '--tls', tls, ...trust], who.password);
  }
  const peek = () => peekCertificate({ name: 'main', host: login.host, user: login.user, port, tls, mode: 'move' });
  return { dovecot, junco, add, peek };
}

test.each(['implicit', 'starttls'] as const)(
  'with %s, a private certificate is trusted only where named',
  async (tls) => {
    const { dovecot, junco, add, peek } = await setTlsScene(tls, 'server');
    const pem = readFileSync(certificates.path('server.pem'), 'utf8');
    expect(await peek()).toMatchObject({ pem, subject: 'CN=server', trusted: false });
    expect((await add()).stderr).toMatch(/cannot be trusted.*--certificate/);
    expect((await add('stranger.pem')).stderr).toMatch(/cannot be trusted/);
    expect(dovecot.log()).not.toContain('user=<reader');
    expect(await add('authority.der')).toMatchObject({ code: 0 });
    await junco.catchUp();
    expect(dovecot.log()).toMatch(/Login: user=<reader.*TLS/);
    expect((await add(undefined, 'other', dovecot.logins[1])).stderr).toMatch(/cannot be trusted/);
  },
);

test('a certificate for another host passes when named itself, but not through its authority', async () => {
  const { add } = await setTlsScene('implicit', 'misnamed');
  expect((await add('authority.pem')).stderr).toMatch(/cannot be trusted/);
  expect((await add('misnamed.key')).stderr).toMatch(/Cannot read a certificate from .*misnamed\.key/);
  expect(await add('misnamed.pem')).toMatchObject({ code: 0 });
});

test('an authority in the system’s store is trusted on a Node that can read the store', async () => {
  const { add } = await setTlsScene('implicit', 'server');
  vi.stubEnv('SSL_CERT_FILE', certificates.path('authority.pem'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await add()).code).toBe('setDefaultCACertificates' in nodeTls ? 0 : 1);
});

test('a self-signed certificate that was peeked at can be trusted', async () => {
  const { add, peek } = await setTlsScene('starttls', 'stranger');
  writeFileSync(certificates.path('peeked.pem'), (await peek()).pem);
  expect(await add('peeked.pem')).toMatchObject({ code: 0 });
});

test('a server without STARTTLS is never sent the password', async () => {
  const { dovecot, add, peek } = await setTlsScene('starttls');
  expect((await add()).stderr).toMatch(/would not start an encrypted connection/);
  await expect(peek()).rejects.toThrow(/would not start an encrypted connection/);
  expect(dovecot.log()).not.toContain('user=<reader');
});
