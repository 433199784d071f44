import { createRequire } from 'node:module';
import { domainToASCII } from 'node:url';
import type * as Tldts from 'tldts';
import { rememberedAcrossMail } from './remembered.ts';

let tldts: typeof Tldts | undefined;

const CACHED_HOSTS = 20_000;

/** The part of a host that one owner registers; null unless it ends in a public suffix. */
export const registeredDomain = rememberedAcrossMail(CACHED_HOSTS, (host): string | null => {
  // `import` would first scan this large CommonJS file for its exports, even for a command that reads no mail.
  tldts ??= createRequire(import.meta.url)('tldts') as typeof Tldts;
  const { domain, isIcann, isPrivate } = tldts.parse(domainToASCII(host), { allowPrivateDomains: true });
  return isIcann || isPrivate ? domain : null;
});

export function siteOf(host: string): string {
  return registeredDomain(host) ?? host;
}
