import type { Field } from '../../../shared/verdict.ts';
import { SIGNALS, type Signal } from '../../mail/signals.ts';

interface Description {
  field: Field;
  /** Completed by "spam" or "your good mail". */
  text: string;
  /** The headers, kinds of identifier and signals whose evidence it gathers. */
  sources: string[];
}

/** Evidence that is too fine-grained to name piece by piece. */
const TOPICS = {
  route: {
    field: 'headers',
    text: 'it came by the same kind of route as',
    sources: ['received', 'return-path', 'bounces-to-other-domain', 'message-id-other-domain'],
  },
  software: {
    field: 'headers',
    text: 'it was sent with the same kind of software as',
    sources: ['message-id', 'x-mailer', 'user-agent', 'x-mimeole'],
  },
  addressing: {
    field: 'headers',
    text: 'it is addressed in the same way as',
    sources: ['to', 'cc', 'reply-to', 'no-recipients', 'many-recipients', 'sent-to-sender', 'reply-to-other-domain'],
  },
  list: {
    field: 'headers',
    text: 'it comes through the same kind of mailing list or bulk service as',
    sources: ['list-id', 'list-unsubscribe', 'list-unsubscribe-post', 'precedence', 'auto-submitted'],
  },
  proof: {
    field: 'headers',
    text: 'it has the same kind of proof of its sender as',
    sources: ['authentication-results', 'outcome', 'dkim-signature', 'signer', 'signed-by-other'],
  },
  links: {
    field: 'structure',
    text: 'its links look like those in',
    sources: Object.keys(SIGNALS).filter((signal) => signal.startsWith('link')),
  },
  layout: {
    field: 'structure',
    text: 'it is laid out like',
    sources: ['html-only', 'plain-differs-from-html', 'hidden-text', 'split-words', 'text-in-attachment'],
  },
  other: { field: 'headers', text: 'its technical details are like those of', sources: [] },
} satisfies Record<string, Description>;

export type Topic = keyof typeof TOPICS;

const TOPIC_OF = new Map(
  Object.entries(TOPICS).flatMap(([topic, { sources }]) => sources.map((source) => [source, topic as Topic])),
);

const REASSURING: Signal[] = [
  'signed-by-sender',
  'dmarc-pass',
  'reply',
  'links-on-sender-domain',
  'replies-to-own-mail',
];
/** These would mean nothing to most people. */
const TECHNICAL: Signal[] = ['signed-by-other', 'bounces-to-other-domain', 'message-id-other-domain', 'html-only'];

export const topicOf = (source: string): Topic => TOPIC_OF.get(source) ?? 'other';
export const fieldOf = (topic: Topic): Field => TOPICS[topic].field;
export const mailLike = (weight: number): string => (weight > 0 ? 'spam' : 'your good mail');
export const describeTopic = (topic: Topic, weight: number): string => `${TOPICS[topic].text} ${mailLike(weight)}`;

/** Null for a signal that would puzzle as a reason, such as hidden text that happens to count for a newsletter. */
export function describeSignal(signal: string, weight: number): string | null {
  const isExpected = REASSURING.includes(signal as Signal) === weight < 0;
  return isExpected && !TECHNICAL.includes(signal as Signal) && Object.hasOwn(SIGNALS, signal)
    ? SIGNALS[signal as Signal]
    : null;
}
