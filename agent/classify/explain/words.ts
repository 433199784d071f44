import { OWN_ADDRESS } from '../../mail/personalise.ts';
import { UNSPACED_SCRIPTS } from '../characters.ts';
import { isStopWord } from './stop-words.ts';

/** `debris` is what nobody would read aloud: links, times, codes and markup. `filler` says nothing by itself. */
export type Role = 'content' | 'filler' | 'debris';

export interface Word {
  /** Without the punctuation around it. */
  start: number;
  end: number;
  role: Role;
  /** A bracket or quotation mark opens before it. */
  opens: boolean;
}

const RUN = new RegExp(`([${UNSPACED_SCRIPTS}\\p{M}]+)|[^\\s${UNSPACED_SCRIPTS}]+`, 'gu');
/** Most words are, which spares them the other patterns. */
const SHORT_PLAIN_WORD = /^[A-Za-z][a-z]{0,9}$/;
const PUNCTUATED = /^(["'“„‘«(¿¡*「【（]*)(.*?)["'”“’»)*.,!?:…」】），。、！？：،؟]*$/su;
/** One digit may stand for a letter, as in "v1agra". */
const LETTERS = /^\p{L}[\p{L}\p{M}\u200c]*(?:\d\p{Ll}+)?(?:['’-][\p{L}\p{M}]+){0,2}$/u;
/** As in the names of program code, and in random strings. */
const HUMPS = /\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}|^\p{Ll}{2,}\p{Lu}/u;
const AMOUNT = /^(?:\p{Sc}[\d.,]{1,12}|[\d.,]{1,12}[%\p{Sc}]|\d{1,4})$/u;
const LONGEST_WORD = 24;
const SHORTEST_CONTENT = 3;

let segmenter: Intl.Segmenter | undefined;

const plainRole = (word: string): Role => (word.length < SHORTEST_CONTENT || isStopWord(word) ? 'filler' : 'content');

function roleOf(word: string): Role {
  if (AMOUNT.test(word)) return 'filler';
  const isDebris = word.length > LONGEST_WORD || word === OWN_ADDRESS || !LETTERS.test(word) || HUMPS.test(word);
  return isDebris ? 'debris' : plainRole(word);
}

/** The words of a short text, in order. */
export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  for (let match = RUN.exec(text); match; match = RUN.exec(text)) {
    const { 0: run, 1: unspaced, index } = match;
    if (unspaced) {
      segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
      for (const { segment, index: offset } of segmenter.segment(run)) {
        const role = segment.length < 2 || isStopWord(segment) ? 'filler' : 'content';
        words.push({ start: index + offset, end: index + offset + segment.length, role, opens: false });
      }
    } else if (SHORT_PLAIN_WORD.test(run)) {
      words.push({ start: index, end: index + run.length, role: plainRole(run), opens: false });
    } else {
      const [, opening = '', word = ''] = PUNCTUATED.exec(run) ?? [];
      const start = index + opening.length;
      words.push({ start, end: start + word.length, role: roleOf(word), opens: opening !== '' });
    }
  }
  return words;
}
