import type { Label } from '../../../shared/verdict.ts';
import { counted } from '../../../shared/wording.ts';
import { mailLike } from './topics.ts';

// What other lessons say of a sender or a site. A record is cited only for the side that its evidence fell on.

/** A sender's address or a site, and how many other lessons of each class hold it. */
export interface TrackRecord extends Record<Label, number> {
  name: string;
}

const isNew = ({ ham, spam }: TrackRecord): boolean => ham + spam === 0;

function describeAddress({ ham, spam }: TrackRecord, weight: number, who: string): string | null {
  if (weight <= 0 && ham > 0) return `you have kept ${counted(ham, 'message')} from ${who}`;
  if (weight <= 0 || spam === 0) return null;
  if (ham === 0) return `you have had ${counted(spam, 'spam message')} from ${who}, and no good mail`;
  return `${spam.toLocaleString('en')} of ${counted(ham + spam, 'message')} from ${who} ${spam === 1 ? 'was' : 'were'} spam`;
}

function describeDomain({ name, ham, spam }: TrackRecord, weight: number): string | null {
  if (weight < 0 && ham > 0) return `you have kept ${counted(ham, 'message')} from others at ${name}`;
  return weight > 0 && spam > 0 && ham === 0 ? `others at ${name} have sent you only spam` : null;
}

export interface SenderRecord {
  address?: TrackRecord;
  domain?: TrackRecord;
  /** Mail that is no lesson counts too. */
  hasWrittenBefore: () => boolean;
  mayBeForged: boolean;
}

export function describeSender(
  { address, domain, hasWrittenBefore, mayBeForged }: SenderRecord,
  weight: number,
): string {
  const alike = `the sender's name and address look like those of ${mailLike(weight)}`;
  if (!address) return alike;
  if (!isNew(address))
    return describeAddress(address, weight, mayBeForged ? 'the address that it claims' : 'this sender') ?? alike;
  const others = domain && describeDomain(domain, weight);
  if (hasWrittenBefore()) return others ?? alike;
  if (others) return `first message from this sender; ${others}`;
  return weight < 0
    ? 'first message from this sender, whose address looks like those of your good mail'
    : 'first message from this sender';
}

export type Standing = 'spam' | 'ham' | 'new';

/** Null where a site's record does not account for its weight. */
export function standingOf(site: TrackRecord, weight: number): Standing | null {
  if (weight < 0) return site.ham > 0 ? 'ham' : null;
  if (isNew(site)) return 'new';
  return site.ham === 0 ? 'spam' : null;
}

const STANDINGS: Record<Standing, string> = {
  spam: 'seen only in spam',
  ham: 'known from your good mail',
  new: 'that Junco has not seen before',
};

export function describeLinks(standing: Standing, sites: string[]): string {
  const where = sites.length === 1 ? `it links to ${sites[0]}, a site` : `its links go to ${sites.length} sites`;
  return `${where} ${STANDINGS[standing]}`;
}
