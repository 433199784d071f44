import { expect, test } from 'vitest';
import { CLASSIFIERS } from '../../../agent/classify/registry.ts';
import { pack, unpack } from '../../../agent/classify/snapshot.ts';
import { createThesisModel } from '../../../agent/classify/thesis/thesis-model.ts';
import { explained, lessons, mail, OPTIONS } from '../classify/fixtures.ts';

const [HAM, SPAM] = [mail('ham', 777), mail('spam', 777)];

function trained(model = CLASSIFIERS.lm(OPTIONS)) {
  for (const { document, label } of lessons(30, 20)) model.learn(document, label);
  return model;
}

test("the value is the thesis's score per token, compressed so that clear cases lie beyond 1", () => {
  expect(trained().score(HAM)).toBeLessThan(-1);
  expect(trained().score(SPAM)).toBeGreaterThan(1);
  const tokens = 4 + 40 + 1;
  expect((Math.expm1(trained().score(SPAM)) * (tokens + 50)) / 10).toBeCloseTo(
    trained(createThesisModel({})).score(SPAM),
    9,
  );
});

test('the reasons are words of the message, each in its field', () => {
  const { reasons } = explained(trained(), { ...HAM, subject: 'casino', body: 'our "garden"' });
  expect(reasons.find(({ text }) => text === 'casino')).toMatchObject({ kind: 'word', field: 'subject' });
  expect(reasons.find(({ text }) => text === 'casino').weight).toBeGreaterThan(0);
  expect(reasons.find(({ text }) => text === 'garden')).toMatchObject({ kind: 'word', field: 'body' });
});

test('a subject weight of 0 silences the subject', () => {
  const classifier = trained(CLASSIFIERS.lm({ ...OPTIONS, subjectWeight: 0 }));
  expect(classifier.score({ ...HAM, subject: 'casino jackpot' })).toBe(classifier.score(HAM));
});

test('a loaded classifier goes on as the saved one does', () => {
  const saved = trained();
  const loaded = CLASSIFIERS.lm(OPTIONS, unpack(pack(saved.save())));
  for (const classifier of [saved, loaded]) {
    classifier.learn(SPAM, 'spam');
    classifier.unlearn(mail('ham', 3), 'ham');
  }
  expect(loaded.credits(SPAM)).toEqual(saved.credits(SPAM));
});
