import fc from 'fast-check';
import { explain, UNKNOWN } from '../../../agent/classify/explain/explanation.ts';
import { tokenise } from '../../../agent/classify/tokens.ts';

export const OPTIONS = { classifier: 'default', subjectWeight: 1, backgroundWeight: 0 };
export const CAUTION = 0.001;

const COMMON = 'the a of to and for you we with this that on is it now today please here our your'.split(' ');
const WORDS = {
  ham: 'meeting agenda garden dinner minutes draft review holiday school train report lunch'.split(' '),
  spam: 'winner casino pills prize bonus cheap jackpot lottery loan unclaimed miracle crypto'.split(' '),
};

function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function documentWith(parts) {
  return { subject: '', body: '', headers: [], links: [], structure: [], signals: [], ...parts };
}

export function mail(label, seed) {
  const next = random(seed);
  const pick = (words) => words[Math.floor(next() * words.length)];
  const text = (length) => Array.from({ length }, () => pick(next() < 0.4 ? WORDS[label] : COMMON)).join(' ');
  return documentWith({
    subject: text(4),
    body: `${text(40)}.`,
    headers: [['from', `${pick(WORDS[label])}@example.org`]],
    structure: ['text/plain'],
  });
}

export function lesson(label, seed, rest = {}) {
  const document = mail(label, seed);
  return {
    identity: `${label}-${seed}`,
    label,
    explicit: false,
    correction: false,
    account: null,
    date: seed,
    document,
    ...rest,
  };
}

export function lessons(ham, spam) {
  return [
    ...Array.from({ length: ham }, (_, seed) => lesson('ham', seed)),
    ...Array.from({ length: spam }, (_, seed) => lesson('spam', 10_000 + seed)),
  ];
}

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.lorem({ maxCount: 30 }));
export const anyDocument = fc.oneof(
  fc.record({
    subject: text,
    body: text,
    headers: fc.array(fc.tuple(text, text)),
    links: fc.array(text),
    structure: fc.array(text),
    signals: fc.array(text),
  }),
  fc.nat().map((seed) => mail(seed % 2 ? 'ham' : 'spam', seed)),
);

export function explained(classifier, document, circumstances = {}) {
  const value = classifier.score(document);
  const { lessonsHolding } = classifier;
  const credited = { credits: classifier.credits(document), tokens: tokenise(document), value, lessonsHolding };
  return explain(credited, { ...UNKNOWN, ...circumstances });
}
