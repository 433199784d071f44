import type { Author } from './author.ts';
import type { KnownSenders } from './impersonation.ts';

/** All that a classifier may read of a message, and so all that a lesson keeps of it. Plain JSON. */
export interface Document {
  /** Without tags that filters add, such as `[SPAM]`. */
  subject: string;
  /** The text of the HTML and plain parts. */
  body: string;
  /** The fixed list of headers, decoded, with lower-case names and no dates. */
  headers: [name: string, value: string][];
  /** Link targets, cut to `host/path`. */
  links: string[];
  /** HTML tags and attributes, part types and attachment types, in order. None holds a space. */
  structure: string[];
  /** Named traits, each a key of `SIGNALS`. */
  signals: string[];
}

/** What policy and history need of a message. No classifier sees it. */
export interface Envelope {
  /** The one From address in lower case, with an ASCII domain; null if there is none, or several. */
  sender: string | null;
  /** Null with `sender`. */
  author: Author | null;
  subject: string;
  /** Null if missing or unreadable. */
  date: number | null;
  messageId: string | null;
  /** The ids in In-Reply-To and References, and in what a bounce returns. */
  references: string[];
  /** A mail server's report on a delivery. */
  bounce: boolean;
  /** To, Cc and Bcc, in the form of `sender`. */
  recipients: string[];
  /** An automatic reply, by RFC 3834 or its look-alikes. */
  automatic: boolean;
  /** Any Authentication-Results header reports a DMARC failure. */
  failsDmarc: boolean;
  /** It has headers that only a receiving server adds. */
  delivered: boolean;
  /** It passed DMARC or, on a server that checks nothing, was handed in by someone who had signed in. */
  authenticated: boolean;
}

export interface Letter {
  envelope: Envelope;
  document: Document;
}

/**
 * How a message carries another. The Document of a spam filter's wrapper or of an abuse report (RFC 5965) is that of
 * the original, and `cover` is the text around it. A forward keeps its own Document.
 */
export type Wrapping =
  | { kind: 'filter'; cover: Document /** The person's own server made it. */; isLocal: boolean }
  | { kind: 'report'; cover: Document; original: Letter }
  | { kind: 'forward'; original: Letter };

export interface Message extends Letter {
  identity: string;
  wrapping?: Wrapping;
  /** What could not be read and why, as phrases for the person. */
  omissions: string[];
  /** The body says little, and an AttachmentReader may find more. */
  hasUnreadAttachments?: true;
  /** Set when `document` holds text from attachments. */
  attached?: { bodyAlone: Document; isPaperwork: boolean };
}

/** What Junco knows of the person, which changes how their mail reads. */
export interface Owner {
  ownAddresses: ReadonlySet<string>;
  hasSent(messageId: string): boolean;
  /** Absent where there are no lessons, as in a corpus. */
  knownSenders?: KnownSenders;
}
