import type { Message, Wrapping } from '../mail/document.ts';
import type { Block } from './blocking.ts';
import { LAPSES, type Listing } from './whitelist.ts';

interface Findings {
  listing: Listing | null;
  block: Block | null;
  awaitedAnswer: boolean;
  coverIsSpam: boolean;
}

const WRAPPINGS: Record<Wrapping['kind'], string | null> = {
  filter: "the original inside a spam filter's report was scored",
  report: 'the original inside an abuse report was scored',
  forward: null,
};

function describeListing({ entry, lapse }: Listing): string {
  return `you allow ${entry}${lapse ? `, but ${LAPSES[lapse]}` : ''}`;
}

function describeBlock({ entry, source }: Block): string {
  return source === 'typed'
    ? `you have blocked ${entry}`
    : `newsletters from ${entry} are blocked, since you kept junking them`;
}

/** What bore on a verdict besides the score, as phrases for the person, the weightiest first. */
export function describeRules({ envelope, wrapping, omissions }: Message, findings: Findings): string[] {
  const { listing, block, awaitedAnswer, coverIsSpam } = findings;
  return [
    block && describeBlock(block),
    listing && (listing.lapse || !block) && describeListing(listing),
    awaitedAnswer && `it ${envelope.bounce ? 'reports on' : 'replies to'} mail that you sent, so it is never moved`,
    coverIsSpam && 'the text around the original looks like spam',
    wrapping && WRAPPINGS[wrapping.kind],
    ...omissions,
  ].flatMap((rule) => rule || []);
}
