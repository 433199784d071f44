import { loadLibrary } from '../load-library.ts';
import type { Signal } from './signals.ts';
import { tidy } from './text.ts';

/** Anything but Western letters and their usual punctuation, which most mail never goes beyond. */
const UNUSUAL = /[^ -\xac\xae-\u024f\u2010-\u2027\u20ac\u2122]/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}+/gu;
/** Emoji, and scripts such as Persian and Hindi, are spelled with joiners and selectors. */
const NEEDS_INVISIBLE =
  /(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}]|(?=[\p{L}\p{M}])[\u0590-\u1cff\u2e80-\ufefc])$/u;
const KEYCAP = '\u20e3';
const SOFT_HYPHEN = '\xad';
const TWO_LETTERS = /^[a-z\u0400-\u04ff]{2}$/i;
const INTERRUPTIONS_TO_REPORT = 3;
/** Mathematical, circled, squared and full-width letters and digits. */
const STYLED =
  /[\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f149}\u24b6-\u24e9ℂℊ-ℎℐ-ℓℕℙ-ℝℤℨℬℭℯ-ℱℳℴ\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]+(?!\ufe0f)/gu;
/** Full-width letters are ordinary among these. */
const EAST_ASIAN = /[\u3040-\u9fff\uac00-\ud7af]/;
/** Greek, Cyrillic, Armenian, Cherokee, Coptic and Lisu. */
const FOREIGN = /[\u0370-\u058f\u13a0-\u13ff\u2c80-\u2cff\ua4d0-\ua4f7]/;
const WORD = /[a-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0370-\u058f\u13a0-\u13ff\u2c80-\u2cff\ua4d0-\ua4f7]+/gi;
const LATIN = /[a-z]/i;
/** As in TNFα. */
const GREEK_SYMBOL = /^(?:[α-ξπ-ω][a-zA-Z]{1,2}|[a-zA-Z]{1,4}[α-ξπ-ω])$/;
/** The letters of Russian and its neighbours. */
const CYRILLIC = /[\u0400-\u045f]/;

interface Twins {
  latin: Map<string, string>;
  cyrillic: Map<string, string>;
}

let loadedTwins: Twins | undefined;

/** From Unicode's list of confusables (UTS #39), which is loaded only for mail that needs it. */
function loadTwins(): Twins {
  const confusables = loadLibrary<Record<string, string>>('unhomoglyph/data.json');
  const twins: Twins = { latin: new Map(), cyrillic: new Map() };
  for (const [letter, shape] of Object.entries(confusables)) {
    if (!FOREIGN.test(letter) || shape.length > 1 || !LATIN.test(shape)) continue;
    // The list gives I and l one shape.
    const twin = shape === 'l' && letter !== letter.toLowerCase() ? 'I' : shape;
    twins.latin.set(letter, twin);
    if (CYRILLIC.test(letter)) twins.cyrillic.set(twin, letter);
  }
  return twins;
}

function dropInvisible(text: string, tricks: Set<Signal>): string {
  let interruptions = 0;
  const visible = text.replace(INVISIBLE, (run, at: number) => {
    const next = text.charAt(at + run.length);
    if (next === KEYCAP || NEEDS_INVISIBLE.test(text.slice(Math.max(0, at - 2), at))) return run;
    if (run !== SOFT_HYPHEN && TWO_LETTERS.test(text.charAt(at - 1) + next)) interruptions++;
    return '';
  });
  if (interruptions >= INTERRUPTIONS_TO_REPORT) tricks.add('invisible-characters');
  return visible.length === text.length ? text : tidy(visible);
}

function foldStyled(text: string, tricks: Set<Signal>): string {
  let hasWord = false;
  const plain = text.replace(STYLED, (run) => {
    const letters = run.normalize('NFKC');
    hasWord ||= letters.length >= 3;
    return letters;
  });
  if (hasWord && !EAST_ASIAN.test(text)) tricks.add('styled-letters');
  return plain;
}

/** The word with each letter of the other alphabet replaced by its twin; null if one has none. */
function respell(word: string, alphabet: RegExp, twins: Map<string, string>): string | null {
  let result = '';
  for (const letter of word) {
    const twin = alphabet.test(letter) ? twins.get(letter) : letter;
    if (twin === undefined) return null;
    result += twin;
  }
  return result;
}

function foldLookAlikes(text: string, tricks: Set<Signal>): string {
  if (!FOREIGN.test(text)) return text;
  const { latin, cyrillic } = (loadedTwins ??= loadTwins());
  const isSuspect = (word: string): boolean => FOREIGN.test(word) && !GREEK_SYMBOL.test(word);
  let mixed = 0;
  let genuine = 0;
  for (const [word] of text.matchAll(WORD)) {
    if (!isSuspect(word)) continue;
    if (respell(word, FOREIGN, latin) === null) genuine++;
    else if (LATIN.test(word)) mixed++;
  }
  // A word such as "сор" is Russian, unless it stands among disguised Latin words.
  const isLatinText = mixed > genuine;
  return text.replace(WORD, (word) => {
    if (!(isLatinText ? FOREIGN.test(word) : isSuspect(word) && LATIN.test(word))) return word;
    const asLatin = respell(word, FOREIGN, latin);
    const asCyrillic = CYRILLIC.test(word) ? respell(word, LATIN, cyrillic) : null;
    const folded = (isLatinText ? (asLatin ?? asCyrillic) : (asCyrillic ?? asLatin)) ?? word;
    if (folded !== word) tricks.add('look-alike-letters');
    return folded;
  });
}

/** Tidy text as a person reads it. Each disguise that it wore is added to `tricks`. */
export function unmask(text: string, tricks = new Set<Signal>()): string {
  if (!UNUSUAL.test(text)) return text;
  return foldLookAlikes(foldStyled(dropInvisible(text, tricks), tricks), tricks);
}
