import type { Verdict } from '../../shared/verdict.ts';
import type { Wrapping } from '../mail/document.ts';

export interface Overrides {
  whitelisted: boolean;
  /** A limit stopped the reading before it came to any text, which leaves too little to move mail on. */
  textUnread: boolean;
  /** First training reads no attachments, and a model that has seen no invoice takes its talk of money for spam. */
  onlyOrdinaryAttachmentIsSpam: boolean;
  /** The text that a filter put around the message scores as spam. */
  coverIsSpam: boolean;
}

/** The verdict that counts, given the model's. */
export function overrule(verdict: Verdict, overrides: Overrides): Verdict {
  if (overrides.whitelisted) return 'ham';
  if (verdict === 'ham' && overrides.coverIsSpam) return 'unsure';
  const isDoubtful = overrides.textUnread || overrides.onlyOrdinaryAttachmentIsSpam;
  return verdict === 'spam' && isDoubtful ? 'unsure' : verdict;
}

const SEVERITY: Record<Verdict, number> = { ham: 0, unsure: 1, spam: 2 };

/** Anyone can put a pitch around an innocent original, so a wrapper from outside is judged by the worse of the two. */
export function isJudgedByCover(wrapping: Wrapping | undefined, original: Verdict, cover: Verdict): boolean {
  const isLocal = wrapping?.kind === 'filter' && wrapping.isLocal;
  return !isLocal && SEVERITY[cover] > SEVERITY[original];
}

/** Clearly good mail. An untrained model calls everything ham, which says nothing. */
export function looksLegitimate(
  mail: { verdict: Verdict; value: number; whitelisted: boolean },
  isReady: boolean,
): boolean {
  return mail.whitelisted || (isReady && mail.value < 0 && mail.verdict !== 'spam');
}

/** What is shown for a message. In Junk, only what looks legitimate is shown as ham. */
export function shownVerdict(inJunk: boolean, mail: { verdict: Verdict; looksLegitimate: boolean }): Verdict {
  if (!inJunk || mail.verdict === 'spam') return mail.verdict;
  return mail.looksLegitimate ? 'ham' : 'unsure';
}
