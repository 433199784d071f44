/** Each trait that a Document can name, with the words that explain it. Classifiers learn their weights. */
export const SIGNALS = {
  'signed-by-sender': "signed in the name of the sender's domain",
  'signed-by-other': "signed only by a domain other than the sender's",
  'dmarc-pass': 'your provider confirmed the sender (DMARC)',
  'dmarc-fail': 'the sender failed authentication (DMARC)',
  'no-single-sender': 'no sender address, or several',
  'name-has-other-address': "the sender's name shows another address",
  'name-has-other-domain': "the sender's name shows another domain",
  'reply-to-other-domain': 'replies go to another domain',
  'bounces-to-other-domain': 'bounces go to another domain',
  'message-id-other-domain': 'the message id names another domain',
  'no-recipients': 'no recipient is named',
  'many-recipients': 'sent to many addresses at once',
  'sent-to-sender': 'addressed to its own sender',
  reply: 'a reply to another message',
  'reply-in-subject-only': 'the subject says "Re:" but it refers to no message',
  'links-on-sender-domain': "links to the sender's domain",
  'links-off-sender-domain': "links to domains other than the sender's",
  'link-to-ip-address': 'links to a bare IP address',
  'link-shows-other-domain': 'a link shows one domain and leads to another',
  'link-to-punycode-host': 'links to a domain written with letters beyond a to z (punycode)',
  'look-alike-letters': 'words spelled with look-alike letters of another alphabet',
  'styled-letters': 'words spelled with decorative Unicode letters',
  'invisible-characters': 'invisible characters inside words',
  'split-words': 'words split by HTML tags or comments',
  'hidden-text': 'text that is hidden from you',
  'html-only': 'HTML with no plain text version',
  'plain-differs-from-html': 'the plain text says something other than the HTML',
  'text-in-attachment': 'the body says little, and the text is in an attachment or a picture',
  'replies-to-own-mail': 'a reply to mail that you sent, or its bounce',
  'from-own-address': 'claims to come from your own address',
  'known-name-elsewhere': 'the name of a sender you know, at another domain',
  'look-alike-domain': 'from a domain that resembles that of a sender you know',
  'unexpectedly-unsigned': 'unsigned, though this sender has always signed',
} as const satisfies Record<string, string>;

export type Signal = keyof typeof SIGNALS;

export function hasSignal({ signals }: { signals: string[] }, signal: Signal): boolean {
  return signals.includes(signal);
}
