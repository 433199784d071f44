import { domainToASCII } from 'node:url';

const ADDRESS = /^("[^"\p{Cc}]+"|[^\s@<>(),;:"\p{Cc}]+)@([\p{L}\p{M}\p{N}_.-]+)$/u;
/** RFC 5321 allows 64 for the local part and 255 for the domain. */
const LONGEST_ADDRESS = 320;

/** A bare address in lower case with an ASCII domain, or null if the text is anything else. */
export function normaliseAddress(text: string): string | null {
  if (text.length > LONGEST_ADDRESS) return null;
  const [, local, domain] = ADDRESS.exec(text.trim().toLowerCase()) ?? [];
  if (!local || !domain) return null;
  const ascii = domainToASCII(domain.replace(/\.$/, ''));
  return ascii && !ascii.split('.').includes('') ? `${local}@${ascii}` : null;
}

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1);
}

/** An address as people paste it, less any name or `mailto:`. */
export function withoutName(typed: string): string {
  return (/<([^<>]*)>\s*$/.exec(typed)?.[1] ?? typed).trim().replace(/^mailto:/i, '');
}
