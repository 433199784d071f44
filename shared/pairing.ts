/** Raised when the add-on and the agent could no longer understand each other. */
export const API_VERSION = 1;
/** Raised when the add-on comes to rely on something new. An older add-on still works with a newer agent. */
export const API_LEVEL = 2;

/** Crockford's base 32, which has no letter that looks like another. */
export const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
/** 80 bits, so that a program which has taken the port cannot work the code out from a proof before it expires. */
export const SECRET_LENGTH = 16;

export interface PairingCode {
  port: number;
  secret: string;
}

export function formatCode({ port, secret }: PairingCode): string {
  return [port, ...(secret.match(/.{4}/g) ?? [])].join('-');
}

/** Takes a code in any case, with or without its dashes. */
export function parseCode(typed: string): PairingCode | null {
  const text = typed
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  const [, port, secret] = new RegExp(`^(\\d{1,5})([${CODE_ALPHABET}]{${SECRET_LENGTH}})$`).exec(text) ?? [];
  return secret && Number(port) > 0 && Number(port) < 65_536 ? { port: Number(port), secret } : null;
}

// Each side proves that it knows a key by sending the HMAC-SHA256, in hex, of one of these texts.
// The port in each stops another listener from relaying it.

/** `GET /v1/proof?challenge=…` answers with this, keyed by the token. */
export const agentClaim = (port: number, challenge: string): string => `${port}:${challenge}`;
/** A client with a token of its own adds `&id=…` to that request: this, keyed by its token. */
export const TOKEN_ID_CLAIM = 'token id';
/** `POST /v1/pair` takes `{nonce, proof}` with this, keyed by the code's secret. `ownToken: true` asks for a new token. */
export const pairingClaim = (port: number, nonce: string): string => `add-on:${port}:${nonce}`;
/** It answers `{token, proof}` with this, keyed by the same. */
export const grantClaim = (port: number, nonce: string, token: string): string => `agent:${port}:${nonce}:${token}`;
