import { JuncoError } from '../../../shared/errors.ts';
import type { WhitelistEntry } from '../../../shared/replies.ts';
import { normaliseAddress, withoutName } from '../../mail/address.ts';
import type { Operation } from './operation.ts';

/** Takes an address as people paste it, with a name or `mailto:`, and a domain with or without its `@`. */
function normaliseEntry(typed: string): string {
  const text = withoutName(typed);
  const domain = /^(?:\*?@)?([^@\s]+\.[^@\s]+)$/.exec(text)?.[1];
  const entry = domain ? normaliseAddress(`x@${domain}`)?.slice(1) : normaliseAddress(text);
  if (!entry || /[\s*,;]/.test(entry)) {
    throw new JuncoError(`${typed} is neither an address nor a domain; write name@example.org or @example.org.`);
  }
  return entry;
}

export const whitelistList: Operation<'whitelistList'> = ({ search = '' }, { settings, senders }) => {
  const typed = new Set(settings.data.whitelist);
  return [
    ...[...typed].sort().map((entry): WhitelistEntry => ({ entry, source: 'typed', suppressed: false })),
    ...senders.list().filter(({ entry }) => !typed.has(entry)),
  ].filter(({ entry }) => entry.includes(search.trim().toLowerCase()));
};

export const whitelistAdd: Operation<'whitelistAdd'> = (request, { settings }) => {
  const entries = request.entries.map(normaliseEntry);
  settings.update((draft) => {
    draft.whitelist = [...new Set([...draft.whitelist, ...entries])];
  });
  return entries;
};

export const whitelistRemove: Operation<'whitelistRemove'> = (request, { settings, senders }) => {
  const entries = request.entries.map(normaliseEntry);
  const typed = new Set(settings.data.whitelist.map((entry) => entry.toLowerCase()));
  const learned = new Set(senders.list().map(({ entry }) => entry));
  const absent = entries.find((entry) => !typed.has(entry) && !learned.has(entry));
  if (absent) throw new JuncoError(`${absent} is not on the whitelist; "junco whitelist list" shows what is.`);
  settings.update((draft) => {
    draft.whitelist = draft.whitelist.filter((entry) => !entries.includes(entry.toLowerCase()));
  });
  for (const entry of entries) if (learned.has(entry)) senders.record(entry, 'removed');
  return entries;
};

export const addressBook: Operation<'addressBook'> = (request, { senders, ledger }) => {
  // The add-on sends this on pairing and at every start.
  ledger.setState('addOnHeardAt', Date.now());
  const addresses = new Set(request.addresses.flatMap((address) => normaliseAddress(address) ?? []));
  senders.replaceAddressBook(addresses);
  return { entries: addresses.size };
};
