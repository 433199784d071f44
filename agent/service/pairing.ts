import { createHash, createHmac, randomInt, timingSafeEqual } from 'node:crypto';
import { JuncoError } from '../../shared/errors.ts';
import { CODE_ALPHABET, formatCode, grantClaim, pairingClaim, SECRET_LENGTH } from '../../shared/pairing.ts';
import { MINUTE } from '../../shared/time.ts';

const CODE_LIFETIME = 10 * MINUTE;
const MOST_ATTEMPTS = 5;

export const sign = (key: string, claim: string): string => createHmac('sha256', key).update(claim).digest('hex');

export function sameSecret(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}

/** Hands an API token to whoever proves that they know the latest code, once. */
export class Pairing {
  private offer: { secret: string; expiresAt: number; attempts: number } | null = null;

  constructor(private readonly address: { port: number; token: string }) {}

  begin(now: number): { code: string; expiresAt: number } {
    const secret = Array.from({ length: SECRET_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
    this.offer = { secret, expiresAt: now + CODE_LIFETIME, attempts: 0 };
    return { code: formatCode({ port: this.address.port, secret }), expiresAt: this.offer.expiresAt };
  }

  complete(nonce: string, proof: string, now: number, issue?: () => string): { token: string; proof: string } {
    const { offer } = this;
    const { port } = this.address;
    if (!offer || now > offer.expiresAt || ++offer.attempts > MOST_ATTEMPTS) {
      throw new JuncoError('That code has expired or been used; run "junco pair" for a new one.');
    }
    if (!sameSecret(proof, sign(offer.secret, pairingClaim(port, nonce)))) {
      throw new JuncoError('That is not the code that "junco pair" printed last; paste it again.');
    }
    this.offer = null;
    const token = issue?.() ?? this.address.token;
    return { token, proof: sign(offer.secret, grantClaim(port, nonce, token)) };
  }
}
