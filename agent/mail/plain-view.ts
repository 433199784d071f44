import type { ReviewMessage } from '../../shared/replies.ts';
import { printable } from '../../shared/wording.ts';
import { readHeaders } from './headers.ts';
import { LIMITS } from './limits.ts';
import { hostOf } from './links.ts';
import { splitMessage } from './raw-message.ts';
import { readMessageAndParts } from './read-message.ts';
import { hasSignal } from './signals.ts';
import { cut, tidy } from './text.ts';

const SHOWN_CHARACTERS = 8000;
/** A plain part that is shorter than this share of the whole text leaves out what the HTML says. */
const WHOLE_SHARE = 0.8;

/** As written: a Document's copy has its look-alike letters replaced. */
export function senderNameOf(raw: Uint8Array): string {
  const [from] = readHeaders(splitMessage(raw, LIMITS.messageBytes).headers).addresses.from;
  return cut(tidy(from?.name ?? ''), LIMITS.headerCharacters);
}

/** Terminals make a link of whatever looks like one. */
const withoutLiveLinks = (text: string): string => text.replaceAll('://', '[:]//').replace(/\b(www)\./gi, '$1[.]');

/** A message for the person to read. Only a plain part has its paragraphs, so it is preferred where it says it all. */
export async function plainView(raw: Uint8Array): Promise<Pick<ReviewMessage, 'text' | 'isCut' | 'linkHosts'>> {
  const { message, parts } = await readMessageAndParts(raw);
  const { document } = message;
  const plain = parts.flatMap(({ type, text }) => (type === 'text/plain' ? text : [])).join('\n\n');
  const saysItAll =
    !hasSignal(document, 'plain-differs-from-html') && tidy(plain).length >= WHOLE_SHARE * document.body.length;
  const whole = (saysItAll ? plain : document.body).trim();
  const lines = cut(whole, SHOWN_CHARACTERS).split(/\r?\n/);
  const text = lines.map((line) => printable(line).trimEnd()).join('\n');
  return {
    text: withoutLiveLinks(text.replace(/\n{3,}/g, '\n\n')),
    isCut: whole.length > SHOWN_CHARACTERS,
    linkHosts: [...new Set(document.links.map(hostOf))].map(withoutLiveLinks),
  };
}
