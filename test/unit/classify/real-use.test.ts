import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Background } from '../../../agent/classify/background.ts';
import { calibrate } from '../../../agent/classify/calibration.ts';
import { Model } from '../../../agent/classify/model.ts';
import { readStarter } from '../../../agent/store/starter.ts';
import { CAUTION, documentWith, lesson, lessons, mail, OPTIONS } from './fixtures.ts';

const judge = (model, document) => model.judge(document, null, CAUTION);

describe('the background', () => {
  const options = { ...OPTIONS, backgroundWeight: 2 };
  const background = readStarter(options);
  const pitch = documentWith({
    body: 'Click here to be removed. FREE mortgage offer, guaranteed! Order your money now!',
  });
  const isNamed = (model) => model.explain(pitch).reasons.some(({ text }) => text.includes('background'));

  test('raises the value of spam, and is named in an explanation that still adds up', () => {
    const model = Model.build(lessons(60, 10), options, background);
    const { value } = judge(model, pitch);
    expect(value).toBeGreaterThan(judge(Model.build(lessons(60, 10), OPTIONS), pitch).value);
    expect(isNamed(model)).toBe(true);
    expect(Object.values(model.explain(pitch).fields).reduce((sum, part) => sum + part)).toBeCloseTo(value);
  });

  test('never lifts a value above neutral, nor more than doubles it', () => {
    const bounded = fc.property(fc.double({ min: -5, max: 5, noNaN: true }), (own) => {
      expect(own + background.addition(pitch, own, 100)).toBeLessThanOrEqual(Math.max(0, 2 * own));
    });
    fc.assert(bounded, { seed: 1 });
  });

  test('has no say after 300 lessons of each class', () => {
    const model = Model.build([], options, background);
    for (const each of lessons(300, 299)) model.learn(each);
    expect(isNamed(model)).toBe(true);
    model.learn(lesson('spam', 1));
    expect(isNamed(model)).toBe(false);
  });

  test('is part of what a snapshot must match', () => {
    const bytes = Model.build([], options, background).save();
    expect(Model.load(bytes, options, background)).not.toBeNull();
    expect(Model.load(bytes, options, Background.load(Background.train(lessons(1, 1))))).toBeNull();
  });
});

describe('blatant spam among the ham', () => {
  const body = 'winner casino pills prize bonus cheap jackpot lottery loan unclaimed miracle crypto';
  const document = { ...mail('spam', 7), subject: body, body };
  const stray = lesson('ham', 5000, { document, date: 190 });

  test.each([200, 1500])('is still found in a model of %i ham, and can be unlearned', (ham) => {
    const late = { ...stray, date: ham - 10 };
    const model = Model.build([...lessons(ham, 60), late], OPTIONS);
    const before = judge(model, document);
    expect(before.verdict).toBe('spam');
    model.unlearn(late);
    expect(judge(model, document).value).toBe(before.value);
  });

  test('is learned as ham if the person said so, or if its sender comes back', () => {
    const value = (...more) => judge(Model.build([...lessons(200, 60), ...more], OPTIONS), document).value;
    const leftOut = value(stray);
    expect(value({ ...stray, explicit: true })).toBeLessThan(leftOut / 2);
    expect(value(stray, { ...stray, identity: 'again' })).toBeLessThan(leftOut / 2);
  });
});

test('a list that has carried only spam does not get its good mail moved', () => {
  const route = ['list-id', 'sender', 'return-path', 'received'].map((name) => [
    name,
    'Chess Club chess.lists.example.org',
  ]);
  const listed = (document) => ({ ...document, headers: route });
  const taught = lessons(200, 60).map((each) =>
    each.label === 'spam' ? { ...each, document: listed(each.document) } : each,
  );
  const model = Model.build(taught, OPTIONS);
  const post = listed(documentWith({ body: 'Who won on Sunday?' }));
  expect(model.judge(post, null, 0.05).value).toBeGreaterThan(model.calibration(null, 0.05).threshold);
  expect(model.judge(post, null, 0.05).verdict).toBe('unsure');
  expect(model.judge(listed(mail('spam', 1)), null, 0.05).verdict).toBe('spam');
});

test('an account without spam lessons gets a threshold as much lower as its values are', () => {
  const scores = (account, value) => Array.from({ length: 300 }, () => ({ key: 0, account, value }));
  const threshold = (spam) =>
    calibrate({ ham: [...scores('home', -3), ...scores('work', -4)], spam }, 'work', CAUTION).threshold;
  expect(threshold(scores('home', 3))).toBeCloseTo(threshold(scores('work', 2)));
});
