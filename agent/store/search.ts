import { normaliseAddress, withoutName } from '../mail/address.ts';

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
