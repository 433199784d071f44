export const SPACE = 1;
/** Continues a word. */
export const LETTER = 2;
/** A token by itself. */
export const PUNCTUATION = 3;
/** Of a script without spaces. Each is a token, so that pairs of tokens stand in for words. */
export const UNSPACED = 4;
/** Belongs to the character before it: a combining mark, or the second half of a surrogate pair. */
export const TRAILING = 5;
export const INVISIBLE = 6;

/** For a character class. */
export const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

const PATTERNS: [kind: number, pattern: RegExp][] = [
  [INVISIBLE, /\p{Default_Ignorable_Code_Point}/u],
  [SPACE, /[\s\p{Cc}]/u],
  [TRAILING, /[\p{M}\udc00-\udfff]/u],
  [UNSPACED, new RegExp(`[${UNSPACED_SCRIPTS}]`, 'u')],
  [LETTER, /[\p{L}\p{N}]/u],
];

const kinds = new Uint8Array(0x10000);

function discover(unit: number): number {
  const character = String.fromCharCode(unit);
  return (kinds[unit] = PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? PUNCTUATION);
}

/** The part that a UTF-16 code unit plays in tokenising. */
export function kindOf(unit: number): number {
  return kinds[unit] || discover(unit);
}

const folded = new Uint16Array(0x10000);

/** In lower case, and 0 for any digit. */
export function fold(unit: number): number {
  return folded[unit] || (folded[unit] = String.fromCharCode(unit).toLowerCase().replace(/\d/, '0').charCodeAt(0));
}
