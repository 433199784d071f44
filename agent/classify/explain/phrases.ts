import type { Reason } from '../../../shared/verdict.ts';
import { kindOf, PUNCTUATION, SPACE, UNSPACED } from '../characters.ts';
import type { Section, Tokens } from '../tokens.ts';
import { type Word, wordsIn } from './words.ts';

/** A weight below this moves no score by half a point. */
export const LEAST_WEIGHT = 0.01;
const PHRASES_A_SIDE = 3;
/** Reading a clause costs far more than weighing it, so only the weightiest are read. */
const CLAUSES_READ_A_SIDE = 7;
const CLAUSE_TOKENS = 24;
const PHRASE_WORDS = 6;
const SHORTEST_LONE_WORD = 5;

type Side = 1 | -1;

interface Clause {
  field: 'subject' | 'body';
  text: string;
  /** A range of tokens. */
  first: number;
  last: number;
  /** The most that a stretch of it says for each side. */
  forSpam: number;
  forHam: number;
}

interface Phrase extends Omit<Reason, 'kind'> {
  isOneWord: boolean;
}

const beginsWord = (text: string, at: number): boolean =>
  kindOf(text.charCodeAt(at - 1)) === SPACE || kindOf(text.charCodeAt(at)) === UNSPACED;

/** Cuts a text after punctuation that ends a word, and wherever it runs on for too long. */
function addClauses(clauses: Clause[], tokens: Tokens, credits: Float64Array, section: Section): void {
  const { offsets } = tokens;
  const field = section.name === 'subject' ? 'subject' : 'body';
  const text = tokens.texts[tokens.textIndexes[section.start]!] ?? '';
  const { start, end } = section;
  let [first, spam, ham, forSpam, forHam] = [start, 0, 0, 0, 0];
  for (let at = start; at < end; at++) {
    spam = Math.max(0, spam + credits[at]!);
    ham = Math.max(0, ham - credits[at]!);
    if (spam > forSpam) forSpam = spam;
    if (ham > forHam) forHam = ham;
    const mayEnd = at - first >= CLAUSE_TOKENS || kindOf(text.charCodeAt(offsets[at]!)) === PUNCTUATION;
    if (at + 1 < end && !(mayEnd && beginsWord(text, offsets[at + 1]!))) continue;
    clauses.push({ field, text, first, last: at, forSpam, forHam });
    first = at + 1;
    spam = ham = forSpam = forHam = 0;
  }
}

/** The clause's own text, up to the end of its last word. */
function textOf({ text, first, last }: Clause, { offsets }: Tokens): string {
  let end = offsets[last]! + 1;
  const limit = Math.min(text.length, end + CLAUSE_TOKENS);
  while (end < limit && !beginsWord(text, end)) end++;
  return text.slice(offsets[first], end).trimEnd();
}

/** Punctuation counts towards the word before it. */
function weightsOf(words: Word[], { first, last }: Clause, { offsets }: Tokens, credits: Float64Array): number[] {
  const weights = words.map(() => 0);
  for (let at = first, index = 0; at <= last && words.length > 0; at++) {
    while (offsets[at]! - offsets[first]! >= (words[index + 1]?.start ?? Infinity)) index++;
    weights[index]! += credits[at]!;
  }
  return weights;
}

/** The stretch that says most for a side, holds no debris, and begins and ends with a word that means something. */
function phraseIn(clause: Clause, side: Side, tokens: Tokens, credits: Float64Array): Phrase | null {
  const text = textOf(clause, tokens);
  const words = wordsIn(text);
  const weights = weightsOf(words, clause, tokens, credits);
  // A lone word among debris, or before a colon, is mostly a label or a piece of markup.
  const mayStandAlone = words.filter(({ role }) => role !== 'filler').length === 1 && !text.endsWith(':');
  let best: Phrase | null = null;
  for (let from = 0; from < words.length; from++) {
    const { role, start, end } = words[from]!;
    if (role !== 'content') continue;
    let weight = 0;
    for (let to = from; to < Math.min(words.length, from + PHRASE_WORDS) && words[to]!.role !== 'debris'; to++) {
      if (to > from && words[to]!.opens) break;
      weight += weights[to]!;
      const isPhrase = to > from ? words[to]!.role === 'content' : mayStandAlone && end - start >= SHORTEST_LONE_WORD;
      if (isPhrase && side * weight > side * (best?.weight ?? 0))
        best = { field: clause.field, text: text.slice(start, words[to]!.end), weight, isOneWord: to === from };
    }
  }
  return best;
}

const overlap = (one: string, other: string): boolean => one.includes(other) || other.includes(one);

/** Single words stand in only where there is no phrase. */
function phrasesFor(side: Side, clauses: Clause[], tokens: Tokens, credits: Float64Array): Phrase[] {
  const weightOf = (clause: Clause): number => (side > 0 ? clause.forSpam : clause.forHam);
  const weightiest = clauses
    .filter((clause) => weightOf(clause) >= LEAST_WEIGHT)
    .sort((a, b) => weightOf(b) - weightOf(a));
  const [phrases, words]: [Phrase[], Phrase[]] = [[], []];
  for (const clause of weightiest.slice(0, CLAUSES_READ_A_SIDE)) {
    const phrase = phraseIn(clause, side, tokens, credits);
    const kept = phrase?.isOneWord ? words : phrases;
    if (phrase && !kept.some(({ text }) => overlap(text.toLowerCase(), phrase.text.toLowerCase()))) kept.push(phrase);
    if (phrases.length === PHRASES_A_SIDE) break;
  }
  return phrases.length > 0 ? phrases : words.slice(0, PHRASES_A_SIDE);
}

/** The phrases of the subject and body that did most for each side. */
export function phrasesOf(tokens: Tokens, credits: Float64Array): Reason[] {
  const clauses: Clause[] = [];
  for (const section of tokens.sections) {
    if (section.name === 'subject' || section.name === 'body') addClauses(clauses, tokens, credits, section);
  }
  const phrases = [...phrasesFor(1, clauses, tokens, credits), ...phrasesFor(-1, clauses, tokens, credits)];
  return phrases.map(({ field, text, weight }) => ({ kind: 'word', field, text, weight }));
}
