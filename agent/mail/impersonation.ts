import { type Author, PROOF, wordsOf } from './author.ts';
import type { Document } from './document.ts';
import { isCountrySite, nameOf, resembles, shapesOf, wordShapesOf } from './likeness.ts';
import { hasSignal, type Signal } from './signals.ts';

/** What the ham lessons say of who writes to the person. */
export interface KnownSenders {
  /** Of the address's ham lessons, the weakest first. */
  weakestProofs(address: string, limit: number): number[];
  hasSite(site: string): boolean;
  hasList(list: string): boolean;
  /** The sites that use a distinctive name, each with one of its addresses. */
  named(name: string): { site: string; address: string; isBrand: boolean }[];
  /** Those that share one of the shapes, by `shapesOf`. */
  sitesShaped(shapes: string[]): { site: string; isBrand: boolean }[];
}

const IMPERSONATIONS = ['known-name-elsewhere', 'look-alike-domain', 'unexpectedly-unsigned'] as const;
const SIGNED_LESSONS = 3;

/** It poses as a sender known from good mail. `document` is a personalised one. */
export function impersonates(document: Pick<Document, 'signals'>): boolean {
  return IMPERSONATIONS.some((signal) => hasSignal(document, signal));
}

/** Lists break signatures and put their own address under a member's name. Anyone can claim an unknown List-Id. */
const cameByKnownList = ({ list }: Author, known: KnownSenders): boolean => list !== null && known.hasList(list);

/** The sender has always signed, and this message is unsigned. */
export function isUnexpectedlyUnsigned(author: Author | null, known: KnownSenders | undefined): boolean {
  if (!author || !known || author.proof !== PROOF.none) return false;
  const proofs = known.weakestProofs(author.address, SIGNED_LESSONS);
  const usual = author.wasChecked ? PROOF.dmarc : PROOF.signature;
  return proofs.length === SIGNED_LESSONS && proofs.every((proof) => proof >= usual) && !cameByKnownList(author, known);
}

const localPartOf = (address: string): string => wordsOf(address.slice(0, address.lastIndexOf('@'))).join('');

/** People spell their second address like their first or like their name, and a real provider signs for it. */
function mayBeSecondAddress({ address, words, proof }: Author, first: string): boolean {
  const local = localPartOf(address);
  const isTheirs = local === localPartOf(first) || words.some((word) => word.length > 2 && local.includes(word));
  return isTheirs && proof !== PROOF.none;
}

function borrowsName(author: Author, known: KnownSenders): boolean {
  const name = nameOf(author);
  const bearers = name === null ? [] : known.named(name);
  const [bearer, another] = bearers;
  if (!bearer || known.weakestProofs(author.address, 1).length > 0) return false;
  if (bearers.some(({ site }) => site === author.site || isCountrySite(author.site, site))) return false;
  if (bearers.some(({ isBrand }) => isBrand)) return true;
  // A name that is known at several sites is a common one, or its bearer has many addresses.
  return !another && !mayBeSecondAddress(author, bearer.address);
}

function imitatesSite({ site }: Author, known: KnownSenders): boolean {
  if (known.hasSite(site)) return false;
  const alike = known.sitesShaped(shapesOf(site)).filter((other) => resembles(site, other.site));
  if (alike.some((other) => isCountrySite(site, other.site))) return false;
  return alike.length > 0 || known.sitesShaped(wordShapesOf(site)).some(({ isBrand }) => isBrand);
}

export function detectImpersonation(author: Author, known: KnownSenders): Signal[] {
  if (cameByKnownList(author, known)) return [];
  const findings: Record<(typeof IMPERSONATIONS)[number], boolean> = {
    'known-name-elsewhere': borrowsName(author, known),
    'look-alike-domain': imitatesSite(author, known),
    'unexpectedly-unsigned': isUnexpectedlyUnsigned(author, known),
  };
  return IMPERSONATIONS.filter((signal) => findings[signal]);
}
