import { JuncoError } from '../../../shared/errors.ts';
import { CONTACTS_FILE } from '../../../shared/api/senders.ts';
import { loadLibrary } from '../../load-library.ts';
import { normaliseAddress, withoutName } from '../../mail/address.ts';
import { canonical, isAddress } from '../../policy/entries.ts';

/** Takes an address as people paste it, with a name or `mailto:`, and a domain with or without its `@`. */
export function normaliseEntry(typed: string): string {
  const text = withoutName(typed);
  if (CONTACTS_FILE.test(text)) {
    throw new JuncoError(`${typed} is a file, not a sender; "junco whitelist import" reads contacts.`);
  }
  const [, wildcard, domain] = /^(?:\*?@)?(\*?\.)?([^@\s/\\]+\.[^@\s/\\]+)$/.exec(text) ?? [];
  const entry = domain ? normaliseAddress(`x@${domain}`)?.slice(1) : normaliseAddress(text);
  if (!entry || /[\s*,;]/.test(entry) || /@.*[,;].*<.*@/.test(typed.replace(/"[^"]*"/g, ''))) {
    throw new JuncoError(
      `${typed} is neither an address nor a domain; write name@example.org, @example.org or *.example.org.`,
    );
  }
  return wildcard ? `*.${entry.slice(1)}` : entry;
}

/** The entries that cover the mail of countless strangers: a public provider, or a suffix such as `*.co.uk`. */
export function sweepingAmong(entries: string[]): string[] {
  return entries.filter((entry) => {
    if (isAddress(entry)) return false;
    const domain = entry.replace(/^(@|\*\.)/, '');
    const providers = loadLibrary<string[]>('email-providers/all.json');
    const { getDomain } = loadLibrary<typeof import('tldts')>('tldts');
    // The list counts the domains that are reserved for examples.
    if (providers.includes(domain)) return !domain.startsWith('example.');
    return entry.startsWith('*.') && getDomain(domain) === null;
  });
}

export function entriesToAdd(request: { entries: string[]; confirmed?: boolean }): string[] {
  const entries = request.entries.map(normaliseEntry);
  const [sweeping] = request.confirmed ? [] : sweepingAmong(entries);
  if (sweeping) {
    throw new JuncoError(`Anyone can get an address at ${sweeping}; give one address, or add --yes to mean them all.`);
  }
  return entries;
}

/** Tells whether an entry is one of these, however either is spelt. */
export function isAmong(entries: string[]): (entry: string) => boolean {
  const keys = new Set(entries.map((entry) => canonical(entry.toLowerCase())));
  return (entry) => keys.has(canonical(entry.toLowerCase()));
}

export function without(list: string[], entries: string[]): string[] {
  const goes = isAmong(entries);
  return list.filter((entry) => !goes(entry));
}

export const including = (list: string[], entries: string[]): string[] => [
  ...without(list, entries),
  ...new Set(entries),
];
