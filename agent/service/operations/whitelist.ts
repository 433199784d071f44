import { JuncoError } from '../../../shared/errors.ts';
import type { WhitelistEntry } from '../../../shared/replies.ts';
import { normaliseAddress } from '../../mail/address.ts';
import { mailboxOf } from '../../policy/entries.ts';
import { entriesToAdd, including, isAmong, normaliseEntry, without } from './list-entries.ts';
import type { Operation } from './operation.ts';

export const whitelistList: Operation<'whitelistList'> = ({ search = '' }, { settings, senders }) => {
  const typed = new Set(settings.data.whitelist);
  return [
    ...[...typed].sort().map((entry): WhitelistEntry => ({ entry, source: 'typed', suppressed: false })),
    ...senders.list().filter(({ entry }) => !typed.has(entry)),
  ].filter(({ entry }) => entry.includes(search.trim().toLowerCase()));
};

export const whitelistAdd: Operation<'whitelistAdd'> = (request, { settings, senders: { blocks } }) => {
  const entries = entriesToAdd(request);
  settings.update((draft) => {
    draft.whitelist = including(draft.whitelist, entries);
    draft.blocklist = without(draft.blocklist, entries);
  });
  const isAdded = isAmong(entries);
  for (const address of blocks.list()) if (isAdded(address) || isAdded(mailboxOf(address))) blocks.lift(address);
  return entries;
};

export const whitelistRemove: Operation<'whitelistRemove'> = (request, { settings, senders }) => {
  const entries = request.entries.map(normaliseEntry);
  const learned = senders.list().map(({ entry }) => entry);
  const [absent] = without(entries, [...settings.data.whitelist, ...learned]);
  if (absent) throw new JuncoError(`${absent} is not an allowed sender; "junco whitelist list" shows what is.`);
  settings.update((draft) => {
    draft.whitelist = without(draft.whitelist, entries);
  });
  for (const entry of learned.filter(isAmong(entries))) senders.record(entry, 'removed');
  return entries;
};

export const whitelistImport: Operation<'whitelistImport'> = async ({ name, content, remove }, { senders, ledger }) => {
  const { readContacts } = await import('../../mail/contacts.ts');
  const { addresses, skipped } = readContacts(name, Buffer.from(content, 'base64'));
  const add = (address: string): boolean => {
    const wasAllowed = senders.allows(address);
    senders.recordOnce(address, 'imported');
    return !wasAllowed && senders.allows(address);
  };
  const changed = ledger.transaction(() =>
    addresses.filter((each) => (remove ? senders.dropImported(each) : add(each))),
  );
  return { found: addresses.length, changed: changed.length, skipped };
};

export const addressBook: Operation<'addressBook'> = (request, { senders, ledger }) => {
  // The add-on sends this on pairing and at every start.
  ledger.setState('addOnHeardAt', Date.now());
  const addresses = new Set(request.addresses.flatMap((address) => normaliseAddress(address) ?? []));
  senders.replaceAddressBook(addresses);
  return { entries: addresses.size };
};
