import type { Verdict } from '../../shared/verdict.ts';

export interface Overrides {
  whitelisted: boolean;
  /** A limit stopped the reading before it came to any text, which leaves too little to move mail on. */
  textUnread: boolean;
  /** First training reads no attachments, and a model that has seen no invoice takes its talk of money for spam. */
  onlyOrdinaryAttachmentIsSpam: boolean;
}

/** The verdict that counts, given the model's. */
export function overrule(verdict: Verdict, overrides: Overrides): Verdict {
  if (overrides.whitelisted) return 'ham';
  const isDoubtful = overrides.textUnread || overrides.onlyOrdinaryAttachmentIsSpam;
  return verdict === 'spam' && isDoubtful ? 'unsure' : verdict;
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
