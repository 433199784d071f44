import type { Explanation } from '../../shared/verdict.ts';
import type { Document } from '../mail/document.ts';
import { CONDEMNS, type Evidence, unfamiliarity } from './calibration.ts';
import type { Classifier, ClassifierOptions } from './classifier.ts';
import { type Circumstances, explain } from './explain/explanation.ts';
import { formOf, Kinds } from './kinds.ts';
import type { Lesson } from './lesson.ts';
import { LIKENESS_ARRAYS, Likeness } from './likeness.ts';
import { CLASSIFIERS } from './registry.ts';
import type { Opinion, Starter } from './starter.ts';
import { tokenise } from './tokens.ts';

/** What a similarity to known spam adds to the second opinion. One of about 0.11 condemns by itself. */
const LIKENESS_WEIGHT = 4;
/** A passage that adds less to the value is not worth scoring by itself. */
const TELLING_PASSAGE = 0.1;
const NO_OPINION: Opinion = { wording: 0, conduct: 0 };

/** The starter model and its present weights in the value. There is none if the person has turned it off. */
export interface Help {
  starter: Starter | undefined;
  weights: Opinion;
}

/** All that has been drawn from a set of lessons, and what it says of a message. */
export class Learned {
  readonly classifier: Classifier;
  readonly likeness: Likeness;
  private readonly kinds: Kinds;

  constructor(
    options: ClassifierOptions & { classifier: keyof typeof CLASSIFIERS },
    [kinds, ...saved]: Uint8Array[] = [],
  ) {
    this.kinds = new Kinds(kinds);
    this.likeness = new Likeness(saved.slice(0, LIKENESS_ARRAYS));
    this.classifier = CLASSIFIERS[options.classifier](options, saved.slice(LIKENESS_ARRAYS));
  }

  save(): Uint8Array[] {
    return [this.kinds.save(), ...this.likeness.save(), ...this.classifier.save()];
  }

  /** `document` is the lesson's, read once. */
  learn(lesson: Lesson, document: Document): void {
    this.classifier.learn(document, lesson.label);
    this.likeness.add(lesson, document);
    if (lesson.label === 'ham') this.kinds.count(document, 1);
  }

  unlearn({ identity, label, document }: Lesson): void {
    this.classifier.unlearn(document, label);
    this.likeness.remove(identity);
    if (label === 'ham') this.kinds.count(document, -1);
  }

  value(document: Document, { starter, weights }: Help): number {
    const { wording, conduct } = starter?.opinion(document) ?? NO_OPINION;
    return this.classifier.score(document) + weights.wording * wording + weights.conduct * conduct;
  }

  explain(document: Document, help: Help, circumstances: Circumstances): Explanation {
    const { classifier } = this;
    const value = this.value(document, help);
    const tokens = tokenise(document);
    const credits = classifier.credits(document).slice(0, tokens.sections.at(-1)!.end);
    help.starter?.credit(document, help.weights, credits);
    return explain({ tokens, credits, value, lessonsHolding: classifier.lessonsHolding }, circumstances);
  }

  /** Mail on the good side of neutral can never move, and is spared the work of a second opinion. */
  evidence(document: Document, help: Help): Evidence & { isTemplate: boolean } {
    const value = this.value(document, help);
    const plain = { value, form: formOf(document), unfamiliarity: 0, isTemplate: false };
    const { wording, conduct } = help.starter?.opinion(document) ?? NO_OPINION;
    const opinion = wording + conduct;
    if (value <= 0 || opinion >= CONDEMNS) return plain;
    const { similarity, isTemplate } = this.likeness.toSpam(document);
    const secondOpinion = opinion + (isTemplate ? 0 : LIKENESS_WEIGHT * similarity);
    return { ...plain, isTemplate, unfamiliarity: unfamiliarity(secondOpinion, this.kinds.hamOfKind(document)) };
  }

  /** The value of the message with only its worst passage for a body, which padding does not lower. */
  valueOfWorstPassage(document: Document): number {
    const passage = this.classifier.worstPassage?.(document);
    if (!passage || passage.weight < TELLING_PASSAGE) return -Infinity;
    return this.classifier.score({ ...document, body: passage.text });
  }
}
