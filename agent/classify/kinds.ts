import type { Document } from '../mail/document.ts';
import { hasSignal } from '../mail/signals.ts';
import { kindOf, LETTER, UNSPACED } from './characters.ts';
import { CountTable } from './count-table.ts';
import { bytesOf, viewOf } from './snapshot.ts';
import { tokenise } from './tokens.ts';

// A message's kind is its form and its language.

export const FORMS = ['letter', 'list', 'bulk'] as const;
export type Form = (typeof FORMS)[number];

const MACHINE_SENDER = /not?.?reply|notif|newsletter/i;
const WORDS_READ = 120;
const MAX_WORDS = 1 << 17;
/** A message's ten commonest words, or its commonest fifth, are those that most mail in its language has. */
const COMMON_WORDS = 10;
const COMMON_SHARE = 0.2;

export const headerOf = ({ headers }: Document, wanted: string): string | undefined =>
  headers.find(([name]) => name === wanted)?.[1];

export function formOf(document: Document): Form {
  const has = (name: string): boolean => headerOf(document, name) !== undefined;
  if (document.structure.includes('table') || MACHINE_SENDER.test(headerOf(document, 'from') ?? '')) return 'bulk';
  if (has('list-id')) return 'list';
  const isFromFirm = hasSignal(document, 'links-on-sender-domain') && !hasSignal(document, 'reply');
  return isFromFirm || has('list-unsubscribe') || has('auto-submitted') ? 'bulk' : 'letter';
}

function wordsOf(document: Document): Set<number> {
  const { sections, hashes, offsets } = tokenise(document);
  const words = new Set<number>();
  const { start, end } = sections.find(({ name }) => name === 'body')!;
  for (let at = start; at < end && words.size < WORDS_READ; at++) {
    const unit = document.body.charCodeAt(offsets[at]!);
    // Digits are the same in every language.
    if (unit > 57 && (kindOf(unit) === LETTER || kindOf(unit) === UNSPACED)) words.add(hashes[at]! || 1);
  }
  // Mail without words, such as a bare photo, is a kind of its own.
  return words.size > 0 ? words : words.add(1);
}

/** For each word, how many good messages of each form hold it. That tells languages apart without naming them. */
export class Kinds {
  private readonly table: CountTable;

  constructor(saved?: Uint8Array) {
    this.table = new CountTable(FORMS.length, MAX_WORDS, saved && viewOf(Int32Array, saved));
  }

  save(): Uint8Array {
    return bytesOf(this.table.cells);
  }

  /** Call for good mail only. A step of -1 takes it back. */
  count(document: Document, step: 1 | -1): void {
    const { table } = this;
    const words = wordsOf(document);
    const column = FORMS.indexOf(formOf(document));
    table.reserve(words.size);
    for (const word of words) {
      const cell = table.insert(word) + column;
      table.cells[cell] = Math.max(0, table.cells[cell]! + step);
    }
  }

  /** How many good messages of this one's form hold its common words. */
  hamOfKind(document: Document): number {
    const { table } = this;
    const column = FORMS.indexOf(formOf(document));
    const counts = Int32Array.from(wordsOf(document), (word) => table.cells[table.find(word) + column]!).sort();
    return counts.at(-1 - Math.min(COMMON_WORDS - 1, Math.floor(counts.length * COMMON_SHARE))) ?? 0;
  }
}
