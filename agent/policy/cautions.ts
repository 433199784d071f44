import type { Document, Envelope } from '../mail/document.ts';
import { hasSignal, SIGNALS, type Signal } from '../mail/signals.ts';

const IMPERSONATION: Signal[] = ['known-name-elsewhere', 'look-alike-domain', 'name-has-other-address'];
const UNPROVEN: Signal[] = ['dmarc-fail', 'unexpectedly-unsigned'];
/** Hidden text is not among these: most newsletters hide a line for the preview in a message list. */
const DISGUISES: Signal[] = ['look-alike-letters', 'styled-letters', 'invisible-characters', 'split-words'];
const HIDDEN_LINKS: Signal[] = ['link-shows-other-domain', 'link-to-ip-address'];

/** A link to the reader's own network hides nothing. */
const PUBLIC_IP_ADDRESS =
  /^(?!0\.|10\.|127\.|169\.254\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|\[::1])(?:[\d.]+(?:\/|$)|\[)/;

type Findings = Pick<Document, 'signals' | 'links'>;
type Delivery = Pick<Envelope, 'failsDmarc' | 'delivered' | 'authenticated'>;

/** Nothing proves that a message comes from the address that it shows, and something speaks against it. */
export function mayBeForged(document: Findings, { failsDmarc }: Delivery): boolean {
  return failsDmarc || UNPROVEN.some((signal) => hasSignal(document, signal));
}

/** Signs of deceit, whatever weight the model gives them. */
export function cautionsAbout(document: Findings, envelope: Delivery, hasKeptSendersMail: () => boolean): string[] {
  const has = (signal: Signal): boolean => hasSignal(document, signal);
  const isFound = (signal: Signal): boolean => {
    if (signal === 'dmarc-fail') return has(signal) || envelope.failsDmarc;
    return (
      has(signal) && (signal !== 'link-to-ip-address' || document.links.some((link) => PUBLIC_IP_ADDRESS.test(link)))
    );
  };
  const found = [...IMPERSONATION, ...UNPROVEN, ...DISGUISES, ...HIDDEN_LINKS].filter(isFound);
  if (has('from-own-address') && envelope.delivered && !envelope.authenticated) found.unshift('from-own-address');
  // Firms send their links through a service that counts clicks.
  const onlyCountsClicks =
    found.join() === 'link-shows-other-domain' &&
    (has('dmarc-pass') || has('signed-by-sender')) &&
    hasKeptSendersMail();
  return onlyCountsClicks ? [] : found.map((signal) => SIGNALS[signal]);
}
