import * as lists from 'stopword';

// One set for all, since a word that is taken for another language's stop word only makes a phrase a little shorter.
const LANGUAGES = [
  [lists.eng, lists.deu, lists.nld, lists.dan, lists.nob, lists.swe, lists.fin],
  [lists.fra, lists.spa, lists.por, lists.ita, lists.ron, lists.pol, lists.ces],
  [lists.rus, lists.ukr, lists.ell, lists.tur, lists.ara, lists.fas, lists.heb],
  [lists.hin, lists.tha, lists.zho, lists.jpn, lists.kor],
];
/** The library's English list is a short one. */
const MORE_ENGLISH = 'not its his she will shall may does done just when why yet any been being via per let'.split(' ');
/** As in "you've" and "don't". */
const CONTRACTION = /(?:n['’]t|['’](?:s|m|d|ll|re|ve))$/;

let stopWords: Set<string> | undefined;

export function isStopWord(word: string): boolean {
  stopWords ??= new Set([...LANGUAGES.flat(2), ...MORE_ENGLISH]);
  const lower = word.toLowerCase();
  return stopWords.has(lower) || CONTRACTION.test(lower);
}
