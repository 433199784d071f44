import type { Field } from '../../shared/verdict.ts';
import { hostOf } from '../mail/links.ts';
import { SIGNALS } from '../mail/signals.ts';
import { siteOf } from '../mail/sites.ts';
import type { SectionName } from './tokens.ts';

/** Each name, with the headers and kinds of identifier whose evidence it gathers. */
const TOPICS: Record<string, string[]> = {
  'the sender': ['from', 'sender', 'organization', 'address', 'domain', 'name', 'name-at-domain'],
  'the address for replies': ['reply-to'],
  'the recipients': ['to', 'cc'],
  'the route it took': ['received', 'return-path'],
  'the program that sent it': ['message-id', 'x-mailer', 'user-agent', 'x-mimeole'],
  'its priority marks': ['x-priority', 'x-msmail-priority', 'importance'],
  'its mailing list and bulk mail headers': [
    'list-id',
    'list-unsubscribe',
    'list-unsubscribe-post',
    'precedence',
    'auto-submitted',
  ],
  'its declared language': ['content-language'],
  "your provider's checks of the sender": ['authentication-results', 'outcome'],
  'the domain that signed it': ['dkim-signature', 'signer'],
};
const TOPIC_NAMES = new Map(Object.entries(TOPICS).flatMap(([name, topics]) => topics.map((topic) => [topic, name])));
const SIGNAL_NAMES = new Map<string, string>(Object.entries(SIGNALS));

function structureName(token: string): string {
  if (token.startsWith('file:.')) return `an attached ${token.slice('file:'.length)} file`;
  return token.includes('/') ? 'its format (text, HTML, attachments)' : 'the HTML layout';
}

/** What to call the evidence of a text outside the subject and body, and the field that it counts towards. */
export function describe(section: SectionName, topic: string, text: string): { field: Field; text: string } {
  if (section === 'signals') return { field: 'headers', text: SIGNAL_NAMES.get(text) ?? text };
  if (topic === 'link') return { field: 'structure', text: `links to ${siteOf(hostOf(text))}` };
  if (section === 'structure') return { field: 'structure', text: structureName(text) };
  return { field: 'headers', text: TOPIC_NAMES.get(topic) ?? 'its other headers' };
}
