import type { Document } from '../../mail/document.ts';
import type { ClassifierFactory } from '../classifier.ts';
import { bytesOf, viewOf } from '../snapshot.ts';
import { type Tokens, tokenise } from '../tokens.ts';
import { Element, sum } from './element.ts';
import { readOptions } from './options.ts';
import { FIELDS, type PerField, type Words, wordsOf } from './words.ts';

const OPTIONS = readOptions({});
const SUBJECT_WEIGHT = Number(OPTIONS.subjectWeight);
/** For each class and field, at 32 bytes each. */
const MAX_NGRAMS = 1 << 19;
/** The value follows the log-odds per token, or a long ham that leans slightly to spam would outscore most spam. */
const SCALE = 10;
const EXTRA_TOKENS = 50;

/** The thesis splits text in its own way, and reads further. A word's share goes to the token in which it begins. */
function creditTokens({ sections, offsets }: Tokens, words: PerField<Words>, shares: Float64Array): Float64Array {
  const credits = new Float64Array(sections.at(-1)!.end);
  for (const [index, field] of FIELDS.entries()) {
    const { start, end } = sections[index]!;
    const skipped = field === 'subject' ? 0 : words.subject.offsets.length;
    let at = start;
    for (const [word, offset] of words[field].offsets.entries()) {
      while (at < end && offsets[at]! < offset) at++;
      if (at < end) credits[offsets[at] === offset ? at : Math.max(start, at - 1)]! += shares[skipped + word]!;
    }
  }
  return credits;
}

/** The thesis's model with its default options, as the agent runs it. */
export const thesisClassifier: ClassifierFactory = ({ subjectWeight }, saved = []) => {
  const arrays = saved.map((bytes) => viewOf(Int32Array, bytes));
  const element = new Element(OPTIONS, MAX_NGRAMS, arrays);
  const weights = { subject: SUBJECT_WEIGHT * subjectWeight, body: 1 - SUBJECT_WEIGHT };

  function weigh(document: Document): { words: PerField<Words>; credits: Float64Array; value: number } {
    const words = wordsOf(document, OPTIONS);
    const evidence = new Float64Array(words.subject.hashes.length + words.body.hashes.length);
    for (const field of FIELDS) {
      const weighted = element.evidence(words, field).map((log) => log * weights[field]);
      evidence.set(weighted, field === 'subject' ? 0 : words.subject.hashes.length);
    }
    const odds = element.logPriorOdds() + sum(evidence);
    const tokens = subjectWeight * words.subject.hashes.length + words.body.hashes.length;
    const scale = SCALE / (tokens + EXTRA_TOKENS);
    const value = Math.sign(odds) * Math.log1p(Math.abs(odds) * scale);
    const compression = odds === 0 ? scale : value / odds;
    return { words, credits: evidence.map((log) => log * compression), value };
  }

  return {
    score: (document) => weigh(document).value,
    credits(document) {
      const { words, credits } = weigh(document);
      return creditTokens(tokenise(document), words, credits);
    },
    // It reads only the subject and body.
    lessonsHolding: () => ({ ham: 0, spam: 0 }),
    learn: (document, label) => element.count(wordsOf(document, OPTIONS), label, 1),
    unlearn: (document, label) => element.count(wordsOf(document, OPTIONS), label, -1),
    // Counts do not wear down.
    rehearse() {},
    save: () => element.save().map(bytesOf),
  };
};
