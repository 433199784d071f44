import type { ListedScore } from '../../shared/replies.ts';
import type { CheckedScore, Expiry, Score, ScoreKey } from '../lib/experiment.ts';
import { type Header, load } from './gecko.ts';

export const CACHE_LIMIT = 100_000;

interface Entry {
  listedIn: number;
  /** `checkedIn` is set where the agent did not know the message, and scored its text. */
  bySender: Map<string, { result: Score | null; checkedIn?: number }>;
  /** The score that the panel showed, and the older one that it replaces. */
  inspected?: { sender: string; result: Score; replaces: Score | null };
}

const entries = new Map<string, Entry>();
const addresses = new Map<string, string>();
/** Expired scores stay on show until new ones arrive, so that the list does not flicker. */
const era = { listed: 0, checked: 0 };
/** The message that the panel and the badge are showing. */
let onShow: Entry | undefined;

function remembered<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  // Dropping many at once keeps this cheap.
  if (map.size >= CACHE_LIMIT) for (const oldest of [...map.keys()].slice(0, CACHE_LIMIT / 10)) map.delete(oldest);
  const value = make();
  map.set(key, value);
  return value;
}

const entryFor = (messageId: string): Entry =>
  remembered(entries, messageId, () => ({ listedIn: -1, bySender: new Map() }));

function senderOf({ author }: Header): string {
  return remembered(
    addresses,
    author,
    () => load('MailServices').headerParser.parseEncodedHeader(author)[0]?.email?.toLowerCase() ?? '',
  );
}

export const keyOf = (header: Header): ScoreKey => ({ messageId: header.messageId, sender: senderOf(header) });

const isSame = (a: Score | null, b: Score | null): boolean => a?.score === b?.score && a?.verdict === b?.verdict;

/** The agent lists what a message scored on arrival, so the panel's score stands until the agent lists another. */
export function scoreOf(header: Header): Score | null {
  const entry = entries.get(header.messageId);
  if (!entry || (entry.bySender.size === 0 && !entry.inspected)) return null;
  const { bySender, inspected } = entry;
  const sender = senderOf(header);
  const known = bySender.get(sender)?.result ?? null;
  const stands = inspected?.sender === sender && (entry === onShow || isSame(inspected.replaces, known));
  return stands ? inspected.result : known;
}

export const wasListed = ({ messageId }: Header): boolean => (entries.get(messageId)?.listedIn ?? -1) >= 0;
export const needsListing = ({ messageId }: Header): boolean => entries.get(messageId)?.listedIn !== era.listed;

export function needsChecking(header: Header): boolean {
  const known = entries.get(header.messageId)?.bySender.get(senderOf(header));
  return !known || (known.checkedIn ?? era.checked) !== era.checked;
}

export function storeListed(asked: string[], scores: ListedScore[]): void {
  for (const messageId of asked) {
    const entry = entryFor(messageId);
    entry.listedIn = era.listed;
    for (const [sender, { checkedIn }] of entry.bySender) if (checkedIn === undefined) entry.bySender.delete(sender);
  }
  for (const { messageId, sender, score, verdict } of scores) {
    entryFor(messageId).bySender.set(sender.toLowerCase(), { result: { score, verdict } });
  }
}

export function storeChecked(scores: CheckedScore[]): void {
  for (const { messageId, sender, result } of scores)
    entryFor(messageId).bySender.set(sender, { result, checkedIn: era.checked });
}

export function storeInspected(header: Header, result: Score): void {
  const sender = senderOf(header);
  onShow = entryFor(header.messageId);
  onShow.inspected = { sender, result, replaces: onShow.bySender.get(sender)?.result ?? null };
}

export function expire(which: Expiry): void {
  era.listed++;
  if (which === 'listed') return;
  era.checked++;
  onShow = undefined;
}
