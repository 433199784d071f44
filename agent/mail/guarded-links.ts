// Mail gateways rewrite each link to pass through their scanner, which would make all mail link to one domain.

const SAFE_LINKS = /(?:^|\.)safelinks\.protection\.(?:outlook\.com|office365\.us)$/;
const URL_DEFENSE = /^urldefense\.(?:com|us|proofpoint\.com)$/;
const MAY_BE_GUARDED = /safelinks|urldefense/i;
/** One gateway rewrites the links of another. */
const LAYERS = 4;
const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Proofpoint's second version writes `-` for `%` and `_` for `/`. */
function decodeV2(encoded: string): string {
  const escaped = encoded.replaceAll('-', '%').replaceAll('_', '/');
  return new URLSearchParams(`u=${escaped}`).get('u') ?? '';
}

/** The third moves some characters to the end, in base64. `*` stands for one, `**A` for two, `**B` for three. */
function decodeV3(link: string): string | null {
  const [, target, moved = ''] = /\/v3\/__(.+?)__;([\w-]*)/.exec(link) ?? [];
  if (!target) return null;
  const characters = Array.from(Buffer.from(moved, 'base64url').toString());
  const restore = (_: string, run?: string): string =>
    characters.splice(0, run ? BASE64URL.indexOf(run) + 2 : 1).join('');
  return target.replace(/\*(?:\*([\w-]))?/g, restore);
}

function guardedTarget(link: string): string | null {
  const url = MAY_BE_GUARDED.test(link) ? URL.parse(link) : null;
  if (!url) return null;
  if (SAFE_LINKS.test(url.hostname)) return url.searchParams.get('url');
  if (!URL_DEFENSE.test(url.hostname)) return null;
  if (url.pathname.startsWith('/v3/')) return decodeV3(link);
  const encoded = url.searchParams.get('u');
  return encoded && url.pathname.startsWith('/v2/') ? decodeV2(encoded) : encoded;
}

/** Where a link of Microsoft's Safe Links or Proofpoint's URL Defense leads. Any other link is returned as it is. */
export function unguard(link: string, layers = LAYERS): string {
  const target = layers > 0 ? guardedTarget(link) : null;
  return target && /^(?:https?|ftp):/i.test(target) ? unguard(target, layers - 1) : link;
}
