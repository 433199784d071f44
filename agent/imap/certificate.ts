import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, isIP, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { type ConnectionOptions, checkServerIdentity, connect as connectTls } from 'node:tls';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { type Account, DEFAULT_CONFIG } from '../../shared/settings.ts';
import { SECOND } from '../../shared/time.ts';
import { describeFailure, noEncryption } from './failure.ts';
import { trustSystemAuthorities } from './system-trust.ts';

export interface SeenCertificate {
  pem: string;
  /** SHA-256. */
  fingerprint: string;
  subject: string;
  validTo: string;
  /** Whether it passes without being named as the account's certificate. */
  trusted: boolean;
}

const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Every certificate in a PEM or DER file, as PEM. A private key in the file is left out. */
export function readCertificate(path: string): string {
  try {
    const bytes = readFileSync(path);
    const parts = bytes.toString('latin1').match(PEM_BLOCK) ?? [bytes];
    return parts.map((part) => new X509Certificate(part).toString()).join('');
  } catch (error) {
    throw new JuncoError(`Cannot read a certificate from ${path} (${messageOf(error)}); give a PEM or DER file.`);
  }
}

/** An account's own certificate takes the place of the public authorities. */
export function trustOf({ certificate }: Account): ConnectionOptions {
  trustSystemAuthorities();
  // Explicit, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn the checks off.
  if (!certificate) return { rejectUnauthorized: true };
  const named = (certificate.match(PEM_BLOCK) ?? []).map((pem) => new X509Certificate(pem).fingerprint256);
  return {
    rejectUnauthorized: true,
    ca: certificate,
    allowPartialTrustChain: true,
    // The very certificate that the person named identifies the server, whatever host it was made for.
    checkServerIdentity: (host, seen) =>
      named.includes(seen.fingerprint256) ? undefined : checkServerIdentity(host, seen),
  };
}

async function agreesToStartTls(socket: Socket): Promise<boolean> {
  await once(socket, 'data');
  socket.write('A STARTTLS\r\n');
  const lines = createInterface({ input: socket });
  try {
    for await (const line of lines) if (line.startsWith('A ')) return /^A OK/i.test(line);
    return false;
  } finally {
    lines.close();
  }
}

/** Looks at a server's certificate without trusting it, and sends no credentials. */
export async function peekCertificate(account: Account): Promise<SeenCertificate> {
  const { host, port } = account;
  trustSystemAuthorities();
  const socket = connect({ host, port });
  const giveUp = (): void => void socket.destroy(new Error('no answer'));
  const timer = setTimeout(giveUp, DEFAULT_CONFIG.timeoutSeconds * SECOND);
  try {
    await once(socket, 'connect');
    const hungUp = once(socket, 'close').then(() => false);
    hungUp.catch(() => {});
    if (account.tls !== 'implicit' && !(await Promise.race([agreesToStartTls(socket), hungUp]))) {
      throw noEncryption(account);
    }
    const secure = connectTls({ socket, host, servername: isIP(host) ? undefined : host, rejectUnauthorized: false });
    await once(secure, 'secureConnect');
    const seen = secure.getPeerX509Certificate();
    const trusted = secure.authorized;
    secure.destroy();
    if (!seen) throw noEncryption(account);
    const subject = (seen.subject ?? seen.subjectAltName ?? '').replaceAll('\n', ', ');
    return { pem: seen.toString(), fingerprint: seen.fingerprint256, subject, validTo: seen.validTo, trusted };
  } catch (error) {
    throw describeFailure(error, account, 'sign in');
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}
