import { randomUUID } from 'node:crypto';
import { shuffled } from '../../scripts/rigs/random.ts';

export { digestOf } from '../../scripts/rigs/mail-client.ts';

export const READER = 'reader@example.org';

export interface MessageParts {
  from?: string;
  to?: string;
  subject?: string;
  body?: string;
  /** Put above the others, where a receiving server adds its own. */
  headers?: Record<string, string>;
}

/** A plain message with an identity of its own. */
export function message({
  from = 'desk@example.net',
  to = READER,
  subject = 'Hello',
  body = '',
  headers,
}: MessageParts) {
  const date = new Date().toUTCString();
  const fields = {
    ...headers,
    Received: `from relay.example.net by mx.example.org; ${date}`,
    'Message-ID': `<${randomUUID()}@relay.example.net>`,
    Date: date,
    From: from,
    To: to,
    Subject: subject,
    'Content-Type': 'text/plain; charset=utf-8',
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
  return Buffer.from([...lines, '', body, ''].join('\r\n'));
}

const HAM_WORDS = `agenda allotment archive bicycle budget chapter choir committee compost draft evening fence garden
  harvest kitchen ladder lecture library lunch meeting minutes monday notes orchard paragraph parcel picnic printer
  rehearsal repair review rota schedule seedlings seminar shelf sketch soup station thanks thursday timetable tomatoes
  train umbrella village volunteers walk weekend workshop`.split(/\s+/);

const SPAM_WORDS = `bargain bitcoin bonus cash casino cheap claim click congratulations credit debt discount dollars
  earn exclusive fortune free guaranteed income inheritance instant jackpot limited loan lottery luxury million miracle
  mortgage offer payout pharmacy pills prize profit promo refinance replica reward rich selected slimming trial
  unclaimed unlimited urgent voucher wealth winner wire`.split(/\s+/);

let written = 0;

function writer(vocabulary: string[], domain: string) {
  return (parts: MessageParts = {}) => {
    const words = shuffled(vocabulary, ++written);
    const from = `${words[0]}${written}@${domain}`;
    return message({ from, subject: words.slice(0, 5).join(' '), body: words.slice(5, 40).join(' '), ...parts });
  };
}

// Made-up mail that any classifier tells apart, for tests that are not about accuracy. Each has a new sender.
export const ham = writer(HAM_WORDS, 'village.test');
export const spam = writer(SPAM_WORDS, 'deals.test');

export const many = (count: number, write: () => Buffer) => Array.from({ length: count }, () => write());
