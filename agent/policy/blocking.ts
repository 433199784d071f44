import type { Document, Letter } from '../mail/document.ts';
import { type Entries, exactnessOf } from './entries.ts';
import type { Act } from './lesson.ts';
import type { Listing } from './whitelist.ts';

/** So many junked messages in a row block a newsletter, and for another sender bring an offer to block. */
export const JUNKED_IN_A_ROW = 3;

export interface Blocklist {
  typed: Entries;
  blocksNewsletterOf(address: string): boolean;
}

export interface Block {
  entry: string;
  source: 'typed' | 'newsletter';
}

/** What the issues of one newsletter share. Null for other mail, and for a group that passes on its members' mail. */
export function newsletterOf({ headers }: Document): string | null {
  const header = (wanted: string): string | undefined => headers.find(([name]) => name === wanted)?.[1];
  const [from = '', list] = [header('from'), header('list-id')];
  const isBulk = list !== undefined || header('list-unsubscribe') !== undefined;
  return isBulk && !/ via /i.test(from) ? `${from}\n${list ?? ''}` : null;
}

/** The more exact entry wins. Of two alike, a typed whitelist entry beats a block, and a block beats a learned one. */
export function blockOf({ envelope, document }: Letter, blocklist: Blocklist, listing: Listing | null): Block | null {
  const { sender } = envelope;
  if (sender === null) return null;
  const typed = blocklist.typed.covering(sender);
  const blocks: Block[] = typed ? [{ entry: typed, source: 'typed' }] : [];
  if (newsletterOf(document) !== null && blocklist.blocksNewsletterOf(sender)) {
    blocks.push({ entry: sender, source: 'newsletter' });
  }
  const wins = ({ entry }: Block): boolean => {
    if (!listing || listing.lapse) return true;
    const lead = exactnessOf(entry) - listing.exactness;
    return lead > 0 || (lead === 0 && !listing.isTyped);
  };
  return blocks.find(wins) ?? null;
}

/** An `issue` counts towards a block, and a `strike` only towards an offer. */
export type BlockEffect = 'issue' | 'strike' | 'lift' | null;

/** An unread drag counts too, since few people open a newsletter in order to junk it. */
export function effectOnBlocks({ label, origin, confirms }: Act, letter: Letter, isForged: boolean): BlockEffect {
  if (origin !== 'drag' && origin !== 'button') return null;
  if (label === 'ham') return 'lift';
  if (isForged || confirms) return null;
  return letter.envelope.authenticated && newsletterOf(letter.document) !== null ? 'issue' : 'strike';
}
