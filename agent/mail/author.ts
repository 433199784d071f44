import { domainOf } from './address.ts';
import type { Document } from './document.ts';
import { LIMITS } from './limits.ts';
import { hasSignal } from './signals.ts';
import { registeredDomain } from './sites.ts';

/** What vouches for a sender, the weakest first. DMARC can pass on SPF alone, which only some servers check. */
export const PROOF = { none: 0, dmarc: 1, signature: 2 } as const;

/** Who a message says it is from. It derives from the Document, which is all that a lesson keeps. */
export interface Author {
  address: string;
  site: string;
  /** The display name's words, in lower case and without accents. */
  words: string[];
  proof: number;
  /** The receiving server reported on its checks. */
  wasChecked: boolean;
  /** The List-Id. */
  list: string | null;
}

function proofOf(document: Document, outcomes: string): number {
  if (hasSignal(document, 'dmarc-fail')) return PROOF.none;
  const isRefuted = outcomes.includes('dkim=') && !outcomes.includes('dkim=pass');
  if (hasSignal(document, 'signed-by-sender') && !isRefuted) return PROOF.signature;
  return hasSignal(document, 'dmarc-pass') ? PROOF.dmarc : PROOF.none;
}

export function wordsOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '');
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The header may have been cut, and the person's own address masked, so the envelope has to name the `sender`. */
export function authorOf(document: Document, sender: string | null): Author | null {
  if (sender === null) return null;
  const header = (wanted: string): string => document.headers.find(([name]) => name === wanted)?.[1] ?? '';
  const from = header('from');
  const isCut = from.length >= LIMITS.headerCharacters - 1;
  if (!isCut && !from.includes(`<${sender}>`)) return null;
  const host = domainOf(sender);
  const outcomes = header('authentication-results');
  const list = header('list-id').toLowerCase();
  return {
    address: sender,
    site: registeredDomain(host) ?? host.split('.').slice(-2).join('.'),
    words: wordsOf(from.replace(`<${sender}>`, '')),
    proof: proofOf(document, outcomes),
    wasChecked: outcomes !== '',
    list: /<([^<>]+)>/.exec(list)?.[1] ?? (list || null),
  };
}
