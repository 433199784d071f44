import type { Label } from '../../../shared/verdict.ts';
import type { Document } from '../../mail/document.ts';
import type { Baseline } from '../baseline.ts';
import { Element, sum } from './element.ts';
import { findSubjectWeight, interpolate } from './field-weights.ts';
import { readOptions } from './options.ts';
import { type PerField, type Words, wordsOf } from './words.ts';

export interface ThesisModel extends Baseline {
  /** In bits a token, under the models of one class; 0 for a message without words. Perplexity is 2 to this power. */
  crossEntropy(document: Document, label: Label): number;
}

interface Lesson {
  words: PerField<Words>;
  label: Label;
  element: Element;
}

/** Searching for weights after every lesson would make an online run quadratic. */
const REFIT_GROWTH = 1.5;

/** The classifier of Medlock (2003). docs/development/papers.md lists its options. */
export function createThesisModel(given: Record<string, string> = {}): ThesisModel {
  const options = readOptions(given);
  const fixed = new Element(options);
  const dynamic = new Element(options);
  const lessons: Lesson[] = [];
  let learned = 0;
  let fitted = { lessons: 0, subjectWeight: 0.5 };

  /** Formula 5. An element that has yet to see both classes leaves the word to the other. */
  function mix(measure: (element: Element) => number): number {
    if (options.static === 0) return measure(dynamic);
    if (!dynamic.knowsBothClasses) return measure(fixed);
    if (!fixed.knowsBothClasses) return measure(dynamic);
    return (1 - options.dynamicWeight) * measure(fixed) + options.dynamicWeight * measure(dynamic);
  }

  function scoreFields(words: PerField<Words>): PerField<number> {
    const score = (field: keyof PerField<Words>): number =>
      mix((element) => element.logPriorOdds() + sum(element.evidence(words, field))) - options.margin;
    return { subject: score('subject'), body: score('body') };
  }

  function subjectWeight(): number {
    if (options.subjectWeight !== 'auto') return options.subjectWeight;
    if (learned > fitted.lessons * REFIT_GROWTH) {
      const found = findSubjectWeight(
        lessons,
        ({ element, words, label }, change) => element.count(words, label, change),
        ({ words }) => scoreFields(words),
      );
      fitted = { lessons: learned, subjectWeight: found };
    }
    return fitted.subjectWeight;
  }

  return {
    learn(document, label) {
      const words = wordsOf(document, options);
      const element = learned++ < options.static ? fixed : dynamic;
      element.count(words, label, 1);
      if (options.subjectWeight === 'auto') lessons.push({ words, label, element });
    },
    score: (document) => interpolate(scoreFields(wordsOf(document, options)), subjectWeight()),
    crossEntropy(document, label) {
      const words = wordsOf(document, options);
      const length = words.subject.hashes.length + words.body.hashes.length;
      return length === 0 ? 0 : -mix((element) => element.logLikelihood(words, label)) / Math.LN2 / length;
    },
  };
}
