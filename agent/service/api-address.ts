import { agentClaim } from '../../shared/pairing.ts';
import type { Home } from '../store/home.ts';
import { readVersionedJson } from '../store/json-file.ts';
import { sign } from './pairing.ts';

export const API_HOST = '127.0.0.1';
export const ADDRESS_VERSION = 1;

export interface ApiAddress {
  port: number;
  token: string;
  addOnTokens?: string[];
  /** Null once the agent has stopped; the port and token stay for its next start. */
  pid: number | null;
}

const isToken = (value: unknown): value is string => typeof value === 'string' && /^[\w-]{32,}$/.test(value);

/** Null when there is no usable file: it holds nothing that the next agent cannot make anew. */
export function readAddress(home: Home): ApiAddress | null {
  try {
    const { port, token, addOnTokens, pid } = readVersionedJson(home.api, ADDRESS_VERSION) ?? {};
    if (typeof port !== 'number' || !isToken(token)) return null;
    return {
      port,
      token,
      addOnTokens: Array.isArray(addOnTokens) ? addOnTokens.filter(isToken) : undefined,
      pid: typeof pid === 'number' ? pid : null,
    };
  } catch {
    return null;
  }
}

/** Shows that a listener knows the token, without revealing it. */
export function proofOf({ port, token }: Pick<ApiAddress, 'port' | 'token'>, challenge: string): string {
  return sign(token, agentClaim(port, challenge));
}
