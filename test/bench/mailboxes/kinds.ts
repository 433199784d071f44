import { headerOf } from './headers.ts';

function looksBulk(text: string): boolean {
  if (headerOf(text, 'List-Post|Mailing-List|In-Reply-To')) return false;
  if (/^Subject:\s*(?:re|aw):/i.test(headerOf(text, 'Subject'))) return false;
  return (
    headerOf(text, 'List-Unsubscribe|Auto-Submitted|Feedback-ID') !== '' ||
    /no-?reply|newsletter/i.test(headerOf(text, 'From')) ||
    /text\/html|multipart\/(?:alternative|related)/i.test(headerOf(text, 'Content-Type'))
  );
}

/** Apart from Junco's own idea of a kind, so that changing that cannot change what is measured. */
export function kindByHeaders(text: string, isBulk = looksBulk(text)): 'bulk' | 'list' | 'conversation' {
  if (isBulk) return 'bulk';
  return headerOf(text, 'List-Id|List-Post|Mailing-List') ? 'list' : 'conversation';
}
