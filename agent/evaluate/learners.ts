import { JuncoError } from '../../shared/errors.ts';
import { configSchema, DEFAULT_CONFIG } from '../../shared/settings.ts';
import type { Label, Reason, Verdict } from '../../shared/verdict.ts';
import type { Baseline } from '../classify/baseline.ts';
import type { Lesson } from '../classify/lesson.ts';
import { Model, type ModelOptions } from '../classify/model.ts';
import { NAIVE_BAYES } from '../classify/naive-bayes/naive-bayes.ts';
import { createThesisModel } from '../classify/thesis/thesis-model.ts';
import type { Document } from '../mail/document.ts';
import { readStarter } from '../store/starter.ts';

/** Any classifier, as an evaluation drives it. */
export interface Learner {
  /** Learns many lessons at once, as first training does. */
  train(lessons: Lesson[]): void;
  learn(lesson: Lesson): void;
  judge(document: Document, account?: string | null): { score: number; verdict: Verdict };
  explain?(document: Document): Reason[];
  /** In bits a token, under the model of that class. */
  crossEntropy?(document: Document, label: Label): number;
}

export interface LearnerSettings {
  caution: number;
  background: boolean;
  options: Record<string, string>;
}

/** The agent rebuilds after every 1 % of new lessons. A replay can afford to only while that changes much. */
const REBUILD_GROWTH = 1.5;
const REBUILD_BELOW = 1500;

/** The agent's model, with its verdicts and threshold. The options are the default settings without the starter model. */
export function agentLearner(chosen: Partial<ModelOptions> = {}, caution = DEFAULT_CONFIG.caution): Learner {
  const options = { ...DEFAULT_CONFIG, backgroundWeight: 0, ...chosen };
  const starter = readStarter(options);
  let lessons: Lesson[] = [];
  let model = Model.build(lessons, options, starter);
  let rebuildAt = 0;

  function rebuild(): void {
    model = Model.build(lessons, options, starter);
    if (model.isReady)
      rebuildAt = lessons.length * REBUILD_GROWTH < REBUILD_BELOW ? lessons.length * REBUILD_GROWTH : Infinity;
  }

  return {
    train(more) {
      lessons = lessons.concat(more);
      rebuild();
    },
    learn(lesson) {
      lessons.push(lesson);
      model.learn(lesson);
      if (lessons.length >= rebuildAt && model.isReady) rebuild();
    },
    judge(document, account = null) {
      const { value, verdict } = model.judge(document, account, caution);
      return { score: value, verdict };
    },
    explain: (document) => model.explain(document).reasons,
  };
}

export function baselineLearner(baseline: Baseline & Pick<Learner, 'crossEntropy'>): Learner {
  const learn = ({ document, label }: Lesson): void => baseline.learn(document, label);
  return {
    train: (lessons) => lessons.forEach(learn),
    learn,
    judge(document) {
      const score = baseline.score(document);
      return { score, verdict: score > 0 ? 'spam' : 'ham' };
    },
    crossEntropy: baseline.crossEntropy?.bind(baseline),
  };
}

function defaultLearner({ caution, background, options }: LearnerSettings): Learner {
  const chosen: Partial<ModelOptions> = { backgroundWeight: background ? DEFAULT_CONFIG.backgroundWeight : 0 };
  for (const [key, text] of Object.entries(options)) {
    if (key !== 'subjectWeight' && key !== 'backgroundWeight')
      throw new JuncoError(`The default classifier has no option ${key}; it takes subjectWeight and backgroundWeight.`);
    if (!configSchema.shape[key].safeParse(Number(text)).success)
      throw new JuncoError(`The option ${key} cannot be "${text}"; give a number that the setting ${key} allows.`);
    chosen[key] = Number(text);
  }
  return agentLearner(chosen, caution);
}

const LEARNERS = new Map<string, (settings: LearnerSettings) => Learner>([
  ['default', defaultLearner],
  ...Object.entries({ lm: createThesisModel, ...NAIVE_BAYES }).map(
    ([name, create]) => [name, ({ options }: LearnerSettings) => baselineLearner(create(options))] as const,
  ),
]);

export function createLearner(name: string, settings: Partial<LearnerSettings> = {}): Learner {
  const create = LEARNERS.get(name);
  if (!create)
    throw new JuncoError(`There is no classifier "${name}"; choose from ${[...LEARNERS.keys()].join(', ')}.`);
  return create({ caution: DEFAULT_CONFIG.caution, background: false, options: {}, ...settings });
}
