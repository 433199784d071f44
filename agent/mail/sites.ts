import { domainToASCII } from 'node:url';
import type * as Tldts from 'tldts';
import { loadLibrary } from '../load-library.ts';
import { rememberedAcrossMail } from './remembered.ts';

let tldts: typeof Tldts | undefined;

const CACHED_HOSTS = 20_000;

/** The part of a host that one owner registers; null unless it ends in a public suffix. */
export const registeredDomain = rememberedAcrossMail(CACHED_HOSTS, (host): string | null => {
  tldts ??= loadLibrary<typeof Tldts>('tldts');
  const { domain, isIcann, isPrivate } = tldts.parse(domainToASCII(host), { allowPrivateDomains: true });
  return isIcann || isPrivate ? domain : null;
});

export function siteOf(host: string): string {
  return registeredDomain(host) ?? host;
}
