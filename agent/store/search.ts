import { normaliseAddress, withoutName } from '../mail/address.ts';
import type { Ledger } from './ledger.ts';

export interface Condition {
  sql: string;
  values: (string | number)[];
}

export function allOf(conditions: Condition[]): Condition {
  return {
    sql: conditions.map(({ sql }) => `(${sql})`).join(' AND ') || 'TRUE',
    values: conditions.flatMap(({ values }) => values),
  };
}

/** SQLite's LIKE folds only ASCII, so each letter becomes a GLOB class of its cases. */
function globOf(word: string): string {
  const parts = Array.from(word, (character) => {
    const upper = character.toUpperCase();
    const cases = new Set([character, character.toLowerCase(), upper, upper.toLowerCase()]);
    const single = [...cases].filter((each) => Array.from(each).length === 1);
    return single.length > 1 || '*?['.includes(character) ? `[${single.join('')}]` : character;
  });
  return `*${parts.join('')}*`;
}

/** Every word of the text is somewhere in the SQL expression, in any case. `Name <address>` stands for its address. */
export function holdsWords(expression: string, text: string): Condition {
  const wanted = normaliseAddress(withoutName(text)) ?? text.normalize();
  const words = wanted.split(/[\s\p{Cc}]+/u).filter(Boolean);
  return allOf(words.map((word) => ({ sql: `${expression} GLOB ?`, values: [globOf(word)] })));
}

/** About 4 ms of searching. */
const ROWS_AT_ONCE = 2500;

/** Cuts a table into ranges of rowid, the newest first, so that a search of it can pause for deliveries. */
export function rangesOf(ledger: Ledger, table: 'history' | 'tracks'): Condition[] {
  const ends = `SELECT (SELECT min(rowid) FROM ${table}) first, (SELECT max(rowid) FROM ${table}) last`;
  const { first, last } = ledger.get<{ first: number | null; last: number | null }>(ends)!;
  const ranges: Condition[] = [];
  for (let top = last ?? -1; top >= (first ?? 0); top -= ROWS_AT_ONCE)
    ranges.push({ sql: `${table}.rowid BETWEEN ? AND ?`, values: [top - ROWS_AT_ONCE + 1, top] });
  return ranges;
}
