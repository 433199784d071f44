import type { Label } from '../../shared/verdict.ts';
import { Arow } from './arow.ts';
import { BigramModel } from './bigram-model.ts';
import type { Classifier, ClassifierFactory } from './classifier.ts';
import type { Features } from './features.ts';
import { MAX_TOKENS, type Tokens, tokenise } from './tokens.ts';

/** A linear learner's features, and the weight of its margin in the value. */
export type Partner = [features: (bigrams: BigramModel) => Features, weight: number];

/** The log-likelihood ratio counts in full up to about here, and by its logarithm beyond. */
const KNEE = 6;
const BIGRAM_ARRAYS = 3;

/** The bigram model, compressed to the scale of a margin, plus its linear partners. */
export function fusion(bigramWeight: number, partnerKinds: Partner[]): ClassifierFactory {
  return ({ subjectWeight }, saved = []): Classifier => {
    const bigrams = new BigramModel(subjectWeight, saved.slice(0, BIGRAM_ARRAYS));
    const partners = partnerKinds.map(([features, weight], index) => ({
      learner: new Arow(features(bigrams), subjectWeight, saved[BIGRAM_ARRAYS + index]),
      weight,
    }));

    /** Each token's share of the latest value, kept so that explaining it takes no second scoring. */
    const credits = new Float64Array(MAX_TOKENS);
    let latest: { tokens: Tokens; value: number } | null = null;

    function score(tokens: Tokens): number {
      if (latest?.tokens === tokens) return latest.value;
      const size = tokens.sections.at(-1)?.end ?? 0;
      const ratio = bigrams.score(tokens, credits.fill(0, 0, size));
      const compression =
        bigramWeight * (ratio === 0 ? 1 / KNEE : Math.log1p(Math.abs(ratio) / KNEE) / Math.abs(ratio));
      for (let at = 0; at < size; at++) credits[at]! *= compression;
      const value = partners.reduce(
        (sum, { learner, weight }) => sum + learner.score(tokens, credits, weight),
        ratio * compression,
      );
      latest = { tokens, value };
      return value;
    }

    function count(tokens: Tokens, label: Label, step: 1 | -1): void {
      latest = null;
      // Partners see a sender's history as it is without this lesson.
      if (step === -1) bigrams.count(tokens, label, step);
      for (const { learner } of partners) learner.count(tokens, label, step);
      if (step === 1) bigrams.count(tokens, label, step);
    }

    const rehearse: Classifier['rehearse'] = (document, label) => {
      latest = null;
      for (const { learner } of partners) learner.learn(tokenise(document), label);
    };

    return {
      score: (document) => score(tokenise(document)),
      credits(document) {
        score(tokenise(document));
        return credits;
      },
      lessonsHolding: (hash) => bigrams.occurrences(hash),
      worstPassage(document) {
        const tokens = tokenise(document);
        score(tokens);
        return heaviestStretch(document.body, tokens, credits);
      },
      learn(document, label) {
        rehearse(document, label);
        count(tokenise(document), label, 1);
      },
      unlearn: (document, label) => count(tokenise(document), label, -1),
      rehearse,
      save: () => [...bigrams.save(), ...partners.map(({ learner }) => learner.save())],
    };
  };
}

/** Kadane's algorithm, over the credits of the body's tokens. */
function heaviestStretch(
  body: string,
  { sections, offsets }: Tokens,
  credits: Float64Array,
): { text: string; weight: number } {
  const { start, end } = sections.find(({ name }) => name === 'body')!;
  const best = { first: start, last: start, weight: 0 };
  for (let at = start, first = start, weight = 0; at < end; at++) {
    if (weight <= 0) [first, weight] = [at, 0];
    weight += credits[at]!;
    if (weight > best.weight) [best.first, best.last, best.weight] = [first, at + 1, weight];
  }
  const stop = offsets[Math.min(best.last, end - 1)];
  return { text: best.weight > 0 ? body.slice(offsets[best.first], stop) : '', weight: best.weight };
}
