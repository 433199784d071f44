/** Each trait that a Document can name, with the words that explain it. Classifiers learn their weights. */
export const SIGNALS = {
  'signed-by-sender': "it is signed by the sender's own domain",
  'signed-by-other': "signed only by a domain other than the sender's",
  'dmarc-pass': 'your provider confirmed who sent it',
  'dmarc-fail': "it failed your provider's check of who sent it, so the sender may be forged",
  'no-single-sender': 'it has no sender address, or several',
  'name-has-other-address': "the sender's name shows an address other than the real one",
  'name-has-other-domain': "the sender's name shows a site that it does not come from",
  'reply-to-other-domain': "replies would go somewhere other than the sender's domain",
  'bounces-to-other-domain': 'bounces go to another domain',
  'message-id-other-domain': 'the message id names another domain',
  'no-recipients': 'it names no recipient',
  'many-recipients': 'it was sent to many addresses at once',
  'sent-to-sender': 'it is addressed to its own sender',
  reply: 'it replies to another message',
  'reply-in-subject-only': 'the subject says "Re:" but it replies to nothing',
  'links-on-sender-domain': "it links to the sender's own site",
  'links-off-sender-domain': "it links to sites other than the sender's",
  'link-to-ip-address': 'a link leads to a bare number instead of a named site',
  'link-shows-other-domain': 'a link shows one site and leads to another',
  'link-to-punycode-host': 'it links to a site whose name has letters beyond a to z',
  'look-alike-letters': 'it disguises words with look-alike letters from another alphabet',
  'styled-letters': 'it disguises words with decorative letters',
  'invisible-characters': 'it disguises words with invisible characters',
  'split-words': 'it disguises words by breaking them up with hidden markup',
  'hidden-text': 'it has text that is hidden from you',
  'html-only': 'HTML with no plain text version',
  'plain-differs-from-html': 'it has a second version that says something else',
  'text-in-attachment': 'it says little itself, and has its text in an attachment or a picture',
  'replies-to-own-mail': 'it answers mail that you sent',
  'from-own-address': 'it claims to come from your own address',
  'known-name-elsewhere': 'it uses the name of a sender that you know, but comes from somewhere else',
  'look-alike-domain': 'its address imitates that of a sender that you know',
  'unexpectedly-unsigned': 'it lacks the signature that this sender has always had, so it may be forged',
} as const satisfies Record<string, string>;

export type Signal = keyof typeof SIGNALS;

export function hasSignal({ signals }: { signals: string[] }, signal: Signal): boolean {
  return signals.includes(signal);
}
