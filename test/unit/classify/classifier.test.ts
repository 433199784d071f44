import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CountTable } from '../../../agent/classify/count-table.ts';
import { fusion } from '../../../agent/classify/fusion.ts';
import { scramble } from '../../../agent/classify/hash.ts';
import { CLASSIFIERS } from '../../../agent/classify/registry.ts';
import { tokenise } from '../../../agent/classify/tokens.ts';
import { anyDocument, documentWith, lessons, mail, OPTIONS } from './fixtures.ts';

const FACTORIES = { ...CLASSIFIERS, bigrams: fusion(1, []) };
const RUNS = { seed: 1, numRuns: 50 };

function trained(name, options = OPTIONS) {
  const classifier = FACTORIES[name](options);
  for (const { document, label } of lessons(20, 20)) classifier.learn(document, label);
  return classifier;
}

function taught(ham, spam) {
  const classifier = CLASSIFIERS.default(OPTIONS);
  classifier.learn(documentWith(ham), 'ham');
  classifier.learn(documentWith(spam), 'spam');
  return classifier;
}

test.each(['bigrams', 'lm'])('%s: unlearning is the exact inverse of learning', (name) => {
  const untouched = trained(name);
  const classifier = trained(name);
  const inverse = fc.property(fc.array(anyDocument), fc.constantFrom('ham', 'spam'), (documents, label) => {
    for (const document of documents) classifier.learn(document, label);
    for (const document of documents) classifier.unlearn(document, label);
    for (const probe of [...documents, mail('ham', 77)]) expect(classifier.score(probe)).toBe(untouched.score(probe));
  });
  fc.assert(inverse, RUNS);
});

test('word order counts', () => {
  const classifier = FACTORIES.bigrams(OPTIONS);
  classifier.learn(documentWith({ body: 'feel free' }), 'ham');
  classifier.learn(documentWith({ body: 'free feel' }), 'spam');
  expect(classifier.score(documentWith({ body: 'feel free' }))).toBeLessThan(0);
  expect(classifier.score(documentWith({ body: 'free feel' }))).toBeGreaterThan(0);
});

test('a misspelt word is recognised by its grams', () => {
  const classifier = taught({ body: 'minutes of the meeting' }, { body: 'cheap pharmaceuticals for sale' });
  expect(classifier.score(documentWith({ body: 'pharmaceutica1s' }))).toBeGreaterThan(0);
});

test('the credits of the tokens add up to the score', () => {
  const classifier = trained('default');
  const addsUp = fc.property(anyDocument, (document) => {
    const credits = classifier.credits(document).subarray(0, tokenise(document).sections.at(-1).end);
    expect(credits.reduce((a, b) => a + b, 0)).toBeCloseTo(classifier.score(document), 9);
  });
  fc.assert(addsUp, RUNS);
});

test('invisible characters and the kind of white space change nothing', () => {
  const classifier = trained('default');
  const score = (body) => classifier.score(documentWith({ body }));
  expect(score('ca\u200bsi\u00adno \r\n\u00a0bonus')).toBe(score('casino bonus'));
});

test('a subject weight of 0 silences the subject', () => {
  const classifier = trained('default', { subjectWeight: 0 });
  const document = mail('ham', 99);
  expect(classifier.score({ ...document, subject: 'casino jackpot' })).toBe(classifier.score(document));
});

test('only the start of a huge message is read', () => {
  const classifier = trained('default');
  const score = (repeats) => {
    const long = 'casino, bonus '.repeat(repeats);
    const many = Array(repeats).fill(long);
    return classifier.score({
      subject: long,
      body: long,
      headers: many.map((value) => ['to', value]),
      links: many,
      structure: Array(repeats).fill('p'),
      signals: [],
    });
  };
  expect(score(20_000)).toBe(score(2000));
});

test('a full table stays within its bound, keeps frequent keys and still takes new ones', () => {
  const table = new CountTable(1, 1000);
  const count = (key) => {
    table.reserve(1);
    table.cells[table.insert(scramble(key))]++;
  };
  for (let key = 2; key <= 10_000; key++) [1, key].forEach(count);
  expect(table.cells.length).toBeLessThanOrEqual(2002);
  expect(table.cells[table.find(scramble(1))]).toBe(9999);
  expect(table.cells[table.find(scramble(10_000))]).toBe(1);
});
