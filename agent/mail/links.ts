import { unguard } from './guarded-links.ts';
import { LIMITS } from './limits.ts';

const LINK_IN_TEXT = /(?:(?:https?|ftp):\/\/|\bwww\.)[^\s<>"]+/gi;
/** What follows a link that has no scheme, or a `mailto:`. */
const STRAY_QUERY = /\?[\w%.-]{1,64}=\S*/g;
const CLOSING_PUNCTUATION = ".,;:!?)]}'*";

/** A web link as `host/path`, without user, port, query or fragment. Null for any other target. */
export function cutLink(target: string): string | null {
  const text = unguard(target.trim().slice(0, LIMITS.targetCharacters));
  if (!/^(?:https?:|ftp:|www\.|\/\/)/i.test(text)) return null;
  const url = URL.parse(text.replace(/^(?:\/\/|(?=www\.))/i, 'http://'));
  if (!url?.hostname) return null;
  // Trackers also append parameters to the path itself.
  const path = url.pathname.replace(/(?:[;&]|%3f).*/i, '');
  return (url.hostname + (path === '/' ? '' : path)).slice(0, LIMITS.linkCharacters);
}

export function hostOf(link: string): string {
  return link.split('/', 1)[0] ?? '';
}

/** The text with each link cut to `host/path`, and those links. */
export function cutLinksInText(original: string): { text: string; links: string[] } {
  const links: string[] = [];
  const text = original.replace(LINK_IN_TEXT, (match) => {
    let end = match.length;
    while (CLOSING_PUNCTUATION.includes(match.charAt(end - 1))) end--;
    const link = cutLink(match.slice(0, end));
    if (link === null) return match.replace(/[?#].*/, '');
    links.push(link);
    return link + match.slice(end);
  });
  return { text: text.replace(STRAY_QUERY, ''), links };
}
