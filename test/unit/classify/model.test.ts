import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Model } from '../../../agent/classify/model.ts';
import { CAUTION, documentWith, lesson, lessons, mail, OPTIONS } from './fixtures.ts';

const judge = (model, document) => model.judge(document, null, CAUTION);
const sameBytes = (a, b) => Buffer.compare(a.save(), b.save()) === 0;

test('nothing is moved or tagged before 200 ham and 10 spam', () => {
  const model = Model.build(lessons(199, 10), OPTIONS);
  expect(model.needs()).toEqual({ ham: 1, spam: 0 });
  expect(judge(model, mail('spam', 1)).verdict).toBe('ham');
  model.learn(lesson('ham', 500));
  expect(model.needs()).toEqual({ ham: 0, spam: 0 });
  expect(judge(model, mail('spam', 1)).verdict).toBe('spam');
  expect(judge(model, mail('ham', 501)).verdict).toBe('ham');
});

test('an empty model is neutral', () => {
  expect(judge(Model.build([], OPTIONS), mail('spam', 1))).toEqual({
    value: 0,
    score: 50,
    verdict: 'ham',
  });
});

test('mail between the usual ham and the threshold is unsure', () => {
  expect(judge(Model.build(lessons(200, 40), OPTIONS), documentWith({})).verdict).toBe('unsure');
});

test.each([100, 1600])('a build from %i ham does not depend on the order of the lessons', (ham) => {
  const all = lessons(ham, 20).map((each, index) => ({ ...each, date: index % 7, correction: index % 9 === 0 }));
  expect(sameBytes(Model.build(all, OPTIONS), Model.build(all.toReversed(), OPTIONS))).toBe(true);
});

test('an old rescue keeps its force against later spam of the same kind', () => {
  const rescue = lesson('ham', -1, { document: mail('spam', 5), explicit: true });
  const value = (correction) =>
    judge(Model.build([{ ...rescue, correction }, ...lessons(40, 40)], OPTIONS), rescue.document).value;
  expect(value(true)).toBeLessThan(Math.min(0, value(false)));
});

test('learning records the value from before the lesson, and unlearning takes it back', () => {
  const model = Model.build(lessons(60, 10), OPTIONS);
  const before = model.calibration(null, CAUTION);
  const next = lesson('ham', 700);
  const { value } = judge(model, next.document);
  model.learn(next);
  expect(model.calibration(null, CAUTION).ham).toMatchObject([...before.ham, { value }]);
  model.unlearn(next);
  expect(model.calibration(null, CAUTION)).toEqual(before);
});

describe('a near copy', () => {
  const pitch =
    'your parcel is waiting at our depot because a customs fee was not paid. Settle it within two days or the parcel goes back to its sender. Pay at';
  const copy = (name, host) =>
    documentWith({ body: `${name}, ${pitch} https://${host}/${host}`, headers: [['from', `post@${host}`]] });
  const dragged = lesson('spam', 1, { document: copy('Dear customer', 'one.test'), explicit: true, correction: true });
  const another = copy('Hello there friend', 'other.example.org');

  test('of dragged spam is spam from the first day, until the drag is undone', () => {
    const model = Model.build([dragged], OPTIONS);
    expect(judge(model, another)).toMatchObject({ verdict: 'spam', exception: 'near-copy' });
    expect(judge(model, mail('spam', 2)).exception).toBeUndefined();
    model.unlearn(dragged);
    expect(judge(model, another)).toMatchObject({ verdict: 'ham' });
  });

  test('of spam that nobody dragged is not one', () => {
    expect(
      judge(Model.build([{ ...dragged, explicit: false, correction: false }], OPTIONS), another).exception,
    ).toBeUndefined();
  });

  test('is not claimed for text that ham has too', () => {
    const genuine = lesson('ham', 2, { document: copy('Dear customer', 'post.test') });
    expect(judge(Model.build([dragged, genuine], OPTIONS), another).exception).toBeUndefined();
  });

  test('is not claimed for a few common words', () => {
    const document = documentWith({ body: 'Please see the attached file.' });
    expect(judge(Model.build([{ ...dragged, document }], OPTIONS), document).exception).toBeUndefined();
  });
});

describe('a snapshot', () => {
  const build = () => Model.build([...lessons(60, 10), lesson('spam', 3, { correction: true })], OPTIONS);

  test.each([0, 3])('at byte offset %i gives a model that goes on learning like the original', (offset) => {
    const model = build();
    const loaded = Model.load(Buffer.concat([Buffer.alloc(offset), model.save()]).subarray(offset), OPTIONS);
    for (const each of [model, loaded]) each.learn(lesson('ham', 900));
    expect(sameBytes(loaded, model)).toBe(true);
    expect(judge(loaded, mail('spam', 3))).toEqual(judge(model, mail('spam', 3)));
  });

  test('made with other options is refused', () => {
    const bytes = build().save();
    expect(Model.load(bytes, { ...OPTIONS, classifier: 'lm' })).toBeNull();
    expect(Model.load(bytes, { ...OPTIONS, subjectWeight: 2 })).toBeNull();
  });

  test('that is cut short or has a flipped bit is refused', () => {
    const bytes = build().save();
    const refused = fc.property(fc.oneof(fc.nat(64), fc.nat(bytes.length - 1)), (at) => {
      expect(Model.load(bytes.subarray(0, at), OPTIONS)).toBeNull();
      expect(Model.load(bytes.with(at, bytes[at] ^ 1), OPTIONS)).toBeNull();
    });
    fc.assert(refused, { seed: 1, numRuns: 20 });
  });
});
