import { UNSURE_KEYWORD } from '../../shared/verdict.ts';

export type Flags = ReadonlySet<string>;

/** Tells a Junco on another computer, which may not have seen the rescue. */
export const RESCUED_KEYWORD = 'junco-rescued';
/** A claim is this and a home's id. It goes on a message before that home's agent moves it. */
export const CLAIM_PREFIX = 'junco-by-';

const JUNK_KEYWORDS = new Set(['junk', '$junk']);
const NOT_JUNK_KEYWORDS = new Set(['$notjunk', 'notjunk']);

const among = (flags: Flags, keywords: Set<string>): string[] =>
  [...flags].filter((flag) => keywords.has(flag.toLowerCase()));

export const isDeleted = (flags: Flags): boolean => flags.has('\\Deleted');
export const isRead = (flags: Flags): boolean => flags.has('\\Seen');
export const isValued = (flags: Flags): boolean => flags.has('\\Answered') || flags.has('\\Flagged');

/** Both kinds of keyword at once mean neither (RFC 9051). Thunderbird puts `NonJunk` on any new mail. */
export function junkMark(flags: Flags): 'junk' | 'not-junk' | null {
  const [junk, notJunk] = [JUNK_KEYWORDS, NOT_JUNK_KEYWORDS].map((keywords) => among(flags, keywords).length > 0);
  if (junk === notJunk) return null;
  return junk ? 'junk' : 'not-junk';
}

export const claimsOn = (flags: Flags): string[] => [...flags].filter((flag) => flag.startsWith(CLAIM_PREFIX));

export const foreignClaims = (flags: Flags, ownClaim: string): string[] =>
  claimsOn(flags).filter((claim) => claim !== ownClaim);

/** The keywords that would keep a rescued message looking like spam. */
export function staleKeywords(flags: Flags): string[] {
  return [...among(flags, JUNK_KEYWORDS), ...claimsOn(flags), ...(flags.has(UNSURE_KEYWORD) ? [UNSURE_KEYWORD] : [])];
}
