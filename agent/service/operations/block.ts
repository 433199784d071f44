import { JuncoError } from '../../../shared/errors.ts';
import type { BlockEntry } from '../../../shared/replies.ts';
import { ownerOf, typedListing } from '../../learning/judge.ts';
import { isOwnAddress } from '../../policy/whitelist.ts';
import { entriesToAdd, including, isAmong, normaliseEntry, sweepingAmong, without } from './list-entries.ts';
import type { Operation } from './operation.ts';

const MOST_OFFERS = 10;

export const blockList: Operation<'blockList'> = ({ search = '' }, { settings, senders: { blocks } }) => {
  const { blocklist } = settings.data;
  const newsletters = without(blocks.list(), blocklist);
  const isListed = typedListing(settings);
  const matches = (entry: string): boolean => entry.includes(search.trim().toLowerCase());
  return {
    entries: [
      ...blocklist.toSorted().map((entry): BlockEntry => ({ entry, source: 'typed' })),
      ...newsletters.map((entry): BlockEntry => ({ entry, source: 'newsletter' })),
    ].filter(({ entry }) => matches(entry)),
    offers: without(blocks.oftenJunked(), newsletters)
      .filter((address) => matches(address) && !isListed(address))
      .slice(0, MOST_OFFERS),
  };
};

export const blockAdd: Operation<'blockAdd'> = (request, context) => {
  const entries = entriesToAdd(request);
  const { ownAddresses } = ownerOf(context);
  const own = entries.find((entry) => isOwnAddress(entry, ownAddresses));
  if (own) throw new JuncoError(`${own} is your own address, so blocking it would junk the mail you send yourself.`);
  const unlisted = context.settings.data.whitelist.filter(isAmong(entries));
  context.settings.update((draft) => {
    draft.blocklist = including(draft.blocklist, entries);
    draft.whitelist = without(draft.whitelist, entries);
  });
  return { entries, unlisted };
};

export const blockRemove: Operation<'blockRemove'> = (request, { settings, senders: { blocks } }) => {
  const entries = request.entries.map(normaliseEntry);
  const junked = [...new Set([...blocks.list(), ...blocks.oftenJunked()])];
  const [absent] = without(entries, [...settings.data.blocklist, ...junked]);
  if (absent) throw new JuncoError(`${absent} is not on the block list; "junco block list" shows what is.`);
  settings.update((draft) => {
    draft.blocklist = without(draft.blocklist, entries);
  });
  for (const address of junked.filter(isAmong(entries))) blocks.lift(address);
  return entries;
};

export const sweepingEntries: Operation<'sweepingEntries'> = ({ entries }) =>
  sweepingAmong(entries.map(normaliseEntry));
