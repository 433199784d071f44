import type { Label, Verdict } from '../../shared/verdict.ts';
import type { Document, Wrapping } from '../mail/document.ts';
import { hasSignal } from '../mail/signals.ts';

export interface Overrides {
  whitelisted: boolean;
  blocked?: boolean;
  /** A limit stopped the reading before it came to any text, which leaves too little to move mail on. */
  textUnread: boolean;
  /** First training reads no attachments, and a model that has seen no invoice takes its talk of money for spam. */
  onlyOrdinaryAttachmentIsSpam: boolean;
  /** The text that a filter put around the message scores as spam. */
  coverIsSpam: boolean;
  /** See `isAwaitedAnswer`. */
  awaitedAnswer: boolean;
}

/** The verdict that counts, given the model's. */
export function overrule(verdict: Verdict, overrides: Overrides): Verdict {
  if (overrides.whitelisted) return 'ham';
  if (overrides.blocked) return overrides.awaitedAnswer ? 'unsure' : 'spam';
  if (verdict === 'ham' && overrides.coverIsSpam) return 'unsure';
  const isDoubtful = overrides.textUnread || overrides.onlyOrdinaryAttachmentIsSpam || overrides.awaitedAnswer;
  return verdict === 'spam' && isDoubtful ? 'unsure' : verdict;
}

type Signals = Pick<Document, 'signals'>;

const answersOwnMail = (document: Signals): boolean => hasSignal(document, 'replies-to-own-mail');
const looksForged = (document: Signals): boolean =>
  (['dmarc-fail', 'unexpectedly-unsigned', 'from-own-address'] as const).some((signal) => hasSignal(document, signal));

interface Taught {
  label: Label;
  /** False for mail that was moved unread, perhaps by a filter. */
  isSure: boolean;
  document: Signals;
}

/**
 * A reply to the person's own mail, or its bounce. Spammers answer Message-IDs from public lists, so this ends once
 * the person has junked the sender. `taught` gives the explicit lessons about that sender, newest first.
 */
export function isAwaitedAnswer(document: Signals, isBounce: boolean, taught: () => Taught[]): boolean {
  if (!answersOwnMail(document)) return false;
  const bearsOnIt = ({ label, isSure, document: other }: Taught): boolean => {
    // Backscatter comes from the same MAILER-DAEMON as real bounces.
    if (isBounce && !answersOwnMail(other)) return false;
    // A forgery says nothing of the real sender.
    return looksForged(other) ? looksForged(document) : isSure || label === 'ham';
  };
  return taught().find(bearsOnIt)?.label !== 'spam';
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
