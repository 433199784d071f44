import type { ListChange } from '../../../shared/replies.ts';
import { ownerOf } from '../../learning/judge.ts';
import type { Envelope, Owner } from '../../mail/document.ts';
import { isForged, isOwnAddress } from '../../policy/whitelist.ts';
import { blockAdd } from './block.ts';
import { including, isAmong, normaliseEntry, without } from './list-entries.ts';
import { read } from './messages.ts';
import type { Operation } from './operation.ts';
import { whitelistAdd } from './whitelist.ts';

const OTHER = { whitelist: 'blocklist', blocklist: 'whitelist' } as const;
/** The sender writes the From line, and as an entry `*@example.org` would stand for the whole domain. */
const PATTERN = /[\s*,;]/;

function refusalOf(envelope: Envelope, list: ListChange['list'], owner: Owner): string | null {
  const { sender } = envelope;
  if (sender === null || PATTERN.test(sender)) return 'The message has no usable sender address.';
  if (list === 'whitelist') return null;
  if (isOwnAddress(sender, owner.ownAddresses)) return `${sender} is your own address.`;
  return isForged(envelope, owner)
    ? `The message may only pretend to be from ${sender}, and a block would catch their real mail. Use Spam instead.`
    : null;
}

export const listSenders: Operation<'listSenders'> = async ({ list, messages }, context, sessions) => {
  const [senders, refusals] = [new Set<string>(), new Set<string>()];
  const owner = ownerOf(context);
  for (const result of await read(messages, context)) {
    const refusal = 'error' in result ? result.error : refusalOf(result.message.envelope, list, owner);
    if (refusal) refusals.add(refusal);
    else if ('message' in result && result.message.envelope.sender) senders.add(result.message.envelope.sender);
  }
  const entries = [...senders];
  const { data } = context.settings;
  const change = { list, added: without(entries, data[list]), displaced: data[OTHER[list]].filter(isAmong(entries)) };
  if (entries.length > 0) await (list === 'whitelist' ? whitelistAdd : blockAdd)({ entries }, context, sessions);
  return { senders: entries, refusals: [...refusals], change };
};

export const unlistSenders: Operation<'unlistSenders'> = ({ list, added, displaced }, { settings }) => {
  settings.update((draft) => {
    draft[list] = without(draft[list], added);
    draft[OTHER[list]] = including(draft[OTHER[list]], displaced.map(normaliseEntry));
  });
  return null;
};
