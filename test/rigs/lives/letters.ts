import { digestOf, READER } from '../messages.ts';

export const THRESHOLD = 1;
export const UNSURE_FROM = -1;
/** On the whitelist of every computer, as typed. */
export const FRIEND = 'friend@village.test';

/** What the scripted model makes of each kind. `misjudged` is good mail that scores as spam, but lower than spam does. */
const VALUES = { ham: -8, unsure: 0, misjudged: 2, spam: 6, friend: 6, sent: -8, forged: 6 };
export type Kind = keyof typeof VALUES;

/** A message, and the truth about it that Junco has to guess. */
export interface Letter {
  kind: Kind;
  value: number;
  raw: Buffer;
  digest: string;
  subject: string;
  sender: string;
  recipient: string;
  /** How many of it the mailbox should hold. */
  copies: number;
  /** Everything that was done to it, other than by Junco. */
  past: Set<Deed>;
}

export type Deed =
  | 'delivered to the inbox'
  | 'moved'
  | 'rescued'
  | 'copied to Junk'
  | 'copied out of Junk'
  | 'junked by the person'
  | 'junked late'
  | 'junked by the rival'
  | 'valued'
  | 'touched while half moved';

/** Mail that came through a server has its trace headers. What a client files in Sent has none. */
export function writeLetter(kind: Kind, number: number, now: number, to?: string): Letter {
  const isOwn = kind === 'sent' || kind === 'forged';
  const stranger = `stranger${number}@elsewhere.test`;
  const sender = isOwn ? READER : kind === 'friend' ? FRIEND : `sender${number}@${kind}.test`;
  const recipient = to ?? (isOwn ? stranger : READER);
  const subject = `${kind} ${number}`;
  const date = new Date(now).toUTCString();
  const trace = [
    `Return-Path: <${isOwn ? 'bounce@spam.test' : sender}>`,
    `Received: from relay.example.net by mx.example.org; ${date}`,
  ];
  const lines = [
    ...(kind === 'sent' ? [] : trace),
    `Message-ID: <${number}@relay.example.net>`,
    `Date: ${date}`,
    `From: ${sender}`,
    `To: ${recipient}`,
    ...(isOwn ? [] : [`Cc: ${stranger}`]),
    `Subject: ${subject}`,
    '',
    `Worth ${VALUES[kind]}`,
    '',
  ];
  const raw = Buffer.from(lines.join('\r\n'));
  return {
    kind,
    value: VALUES[kind],
    raw,
    digest: digestOf(raw),
    subject,
    sender,
    recipient,
    copies: 0,
    past: new Set(),
  };
}

/** Whether Junco should take it for spam. */
export const looksLikeSpam = ({ kind, value }: Letter) => value > THRESHOLD && kind !== 'friend';
