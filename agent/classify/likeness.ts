import type { Document } from '../mail/document.ts';
import { impersonates } from '../mail/impersonation.ts';
import { hasSignal } from '../mail/signals.ts';
import { Fingerprints, fingerprint, type Match, type Source } from './fingerprints.ts';
import { hashText } from './hash.ts';
import { identifiersOf } from './identifiers.ts';
import { headerOf } from './kinds.ts';
import type { Lesson } from './lesson.ts';

const CAPACITY = { ham: 2000, spam: 2000, junked: 300 };
export const LIKENESS_ARRAYS = Object.keys(CAPACITY).length;

/** Below this, a similarity is chance. */
const RESEMBLES = 0.1;
const NEAR_COPY = 0.55;
const SAME_TEXT = 0.9;
/** A list's footer, or a notice that a forger copied, makes a message resemble ham as well. */
const LEAD_OVER_HAM = 0.15;

const [FORGED, UNPROVEN, ACCOUNTABLE] = [0, 1, 2];
const MAIL_SYSTEM = /^(mailer-daemon|postmaster)@/;

const senderOf = (document: Document): Partial<Record<string, string>> => Object.fromEntries(identifiersOf(document));

function sourceOf(document: Document): Source {
  const { address } = senderOf(document);
  const isForged = hasSignal(document, 'dmarc-fail') || impersonates(document);
  const proof = hasSignal(document, 'links-on-sender-domain') ? ACCOUNTABLE : UNPROVEN;
  return [address ? hashText(address) : 0, hashText(headerOf(document, 'reply-to') ?? ''), isForged ? FORGED : proof];
}

/** Whether what a message shares with these spam is a template that good mail has too. */
function sharesTemplate(document: Document, matches: Match[]): boolean {
  const [closest] = matches;
  if (!closest) return false;
  const { address = '', domain = '', name = '' } = senderOf(document);
  const [from, replyTo, proof] = sourceOf(document);
  const [spamFrom, spamReplyTo, spamProof] = closest.source;
  const isSameSender = from !== 0 && from === spamFrom;
  // A bank's real notice, after a forged copy.
  const spellsDomain = name.replace(/\P{L}/gu, '').includes((domain.split('.')[0] ?? '').replace(/\P{L}/gu, '') || '.');
  if (proof > spamProof && (isSameSender || (proof === ACCOUNTABLE && spellsDomain))) return true;
  if (MAIL_SYSTEM.test(address)) return matches.length === 1;
  // A contact form, with another visitor's words in it.
  const isOnlyOne = matches.filter(({ source }) => source[0] === from).length === 1;
  return isSameSender && isOnlyOne && (replyTo !== spamReplyTo || closest.similarity < SAME_TEXT);
}

/** Compares a message's text with that of recent lessons. */
export class Likeness {
  private readonly ham: Fingerprints;
  private readonly spam: Fingerprints;
  /** The spam that the person junked. */
  private readonly junked: Fingerprints;

  constructor([ham, spam, junked]: Uint8Array[] = []) {
    this.ham = new Fingerprints(CAPACITY.ham, ham);
    this.spam = new Fingerprints(CAPACITY.spam, spam);
    this.junked = new Fingerprints(CAPACITY.junked, junked);
  }

  save(): Uint8Array[] {
    return [this.ham, this.spam, this.junked].map((ring) => ring.save());
  }

  add({ identity, label, correction }: Omit<Lesson, 'document'>, document: Document): void {
    const print = fingerprint(document);
    if (!print) return;
    const rings = label === 'ham' ? [this.ham] : [this.spam, ...(correction ? [this.junked] : [])];
    const source: Source = label === 'ham' ? [0, 0, 0] : sourceOf(document);
    for (const ring of rings) ring.add(hashText(identity), source, print);
  }

  remove(identity: string): void {
    for (const ring of [this.ham, this.spam, this.junked]) ring.remove(hashText(identity));
  }

  /** The keys of junked spam with nearly this text, if the message is clearly less like any recent ham. */
  junkedLike(document: Document): number[] {
    const print = this.junked.size > 0 && fingerprint(document);
    if (!print) return [];
    const matches = this.junked.like(print, NEAR_COPY);
    if (!matches[0] || sharesTemplate(document, matches)) return [];
    return this.ham.like(print, matches[0].similarity - LEAD_OVER_HAM).length > 0 ? [] : matches.map(({ key }) => key);
  }

  /** The similarity to the closest spam, from 0 to 1, and whether a shared template explains it. */
  toSpam(document: Document): { similarity: number; isTemplate: boolean } {
    const print = fingerprint(document);
    const matches = print ? this.spam.like(print, RESEMBLES) : [];
    return { similarity: matches[0]?.similarity ?? 0, isTemplate: sharesTemplate(document, matches) };
  }
}
