import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isStopWord } from '../../../agent/classify/explain/stop-words.ts';
import { CLASSIFIERS } from '../../../agent/classify/registry.ts';
import { factsOf } from '../../../shared/facts.ts';
import { anyDocument, documentWith, explained, lessons, OPTIONS } from './fixtures.ts';

const RUNS = { seed: 1, numRuns: 100 };

function taught(ham, spam) {
  const classifier = CLASSIFIERS.default(OPTIONS);
  for (const parts of [ham].flat()) classifier.learn(documentWith(parts), 'ham');
  for (const parts of [spam].flat()) classifier.learn(documentWith(parts), 'spam');
  return classifier;
}

const reasonsFor = (classifier, parts, circumstances = {}) =>
  explained(classifier, documentWith(parts), circumstances).reasons;
const phrasesIn = (reasons) => reasons.filter(({ kind }) => kind === 'word').map(({ text }) => text);

describe.each(Object.keys(CLASSIFIERS))('%s', (name) => {
  const classifier = CLASSIFIERS[name](OPTIONS);
  for (const { document, label } of lessons(20, 20)) classifier.learn(document, label);

  test('the fields add up to the score, and the reasons to all but its crumbs', () => {
    const addsUp = fc.property(anyDocument, (document) => {
      const { fields, reasons } = explained(classifier, document);
      const score = classifier.score(document);
      expect(Object.values(fields).reduce((a, b) => a + b)).toBeCloseTo(score, 9);
      expect(Math.abs(reasons.reduce((sum, { weight }) => sum + weight, 0) - score)).toBeLessThan(0.1);
    });
    fc.assert(addsUp, RUNS);
  });

  test('a phrase stands in its field as it is quoted, and neither begins nor ends with a stop word', () => {
    const isQuotation = fc.property(anyDocument, (document) => {
      for (const { kind, field, text } of explained(classifier, document).reasons) {
        if (kind !== 'word') continue;
        expect(document[field]).toContain(text);
        expect([text.split(' ')[0], text.split(' ').at(-1)].filter(isStopWord)).toEqual([]);
      }
    });
    fc.assert(isQuotation, RUNS);
  });
});

test('times, markup, links and stop words are never quoted, however much they weigh', () => {
  const debris = 'the ist 02:13:34 <td class="x"> font-size:12px; prizes.test/a/b a8f3c2e9d1 youraddress padding: 0';
  const body = `${debris}. Claim your cash prize today! ${debris}`;
  const reasons = reasonsFor(taught({ body: 'minutes of our meeting' }, { body }), { body });
  expect(phrasesIn(reasons)).toEqual(['Claim your cash prize today']);
});

test.each([
  ['明天下午开会讨论项目进度', '恭喜中奖免费领取现金大奖', '现金免费领取', '免费领取'],
  ['พรุ่งนี้มีประชุมที่โรงเรียน', 'รับเงินรางวัลฟรีทันที', 'ฟรีเงินรางวัล', 'เงินรางวัล'],
])('a script without spaces is quoted in whole words: %s', (ham, spam, body, phrase) => {
  expect(phrasesIn(reasonsFor(taught({ body: ham }, { body: spam }), { body })).join()).toContain(phrase);
});

describe('the sender', () => {
  const from = (address) => ({ headers: [['from', `<${address}>`]] });
  const [ann, bob, crook] = ['ann@village.test', 'bob@village.test', 'win@deals.test'].map(from);
  const classifier = taught([ann, ann, ann], [crook, crook]);
  const isNew = { hasWrittenBefore: () => false };

  test.each([
    [ann, {}, 'you have kept 3 messages from this sender'],
    [ann, { learnedAs: 'ham' }, 'you have kept 2 messages from this sender'],
    [ann, { mayBeForged: true }, 'you have kept 3 messages from the address that it claims'],
    [crook, {}, 'you have had 2 spam messages from this sender, and no good mail'],
    [bob, isNew, 'first message from this sender; you have kept 3 messages from others at village.test'],
    [bob, {}, 'you have kept 3 messages from others at village.test'],
  ])('%j with %j: %s', (parts, circumstances, text) => {
    expect(reasonsFor(classifier, parts, circumstances)).toContainEqual(
      expect.objectContaining({ kind: 'sender', text }),
    );
  });
});

test('links are told by the record of their sites, to which the message itself does not count', () => {
  const links = ['a.example.com/x', 'example.net/y', 'example.org/z'];
  const classifier = taught({ links: ['village.test'] }, { links });
  const texts = (circumstances = {}) => reasonsFor(classifier, { links }, circumstances).map(({ text }) => text);
  expect(texts()).toContain('its links go to 3 sites seen only in spam');
  expect(texts({ learnedAs: 'spam' }).join()).not.toContain('seen only in spam');
});

test('a sign of deceit is named when it counts against a message, and never as a point in its favour', () => {
  const hidden = { signals: ['hidden-text'] };
  const texts = (classifier) => reasonsFor(classifier, hidden).map(({ text }) => text);
  expect(texts(taught({}, hidden))).toEqual(['it has text that is hidden from you']);
  expect(texts(taught(hidden, {}))).toEqual(['it is laid out like your good mail']);
});

test('the facts are the rules, then the grounds, then any weighty objection', () => {
  const reason = (kind, field, text, weight) => ({ kind, field, text, weight });
  const facts = factsOf([
    reason('rule', null, 'a rule', 0),
    reason('signal', 'structure', 'an objection', -0.9),
    reason('word', 'body', 'cash prize', 0.8),
    reason('signal', 'body', 'the rest of its wording', 0.7),
    reason('word', 'body', 'next week', -0.1),
    reason('signal', 'headers', 'a trifle', 0.05),
    reason('sender', 'headers', 'first message from this sender', 0.02),
  ]);
  expect(facts).toEqual([
    { side: null, text: 'A rule', quotes: [] },
    { side: 'spam', text: 'Worded like spam', quotes: ['cash prize'] },
    { side: 'spam', text: 'First message from this sender', quotes: [] },
    { side: 'ham', text: 'An objection', quotes: [] },
  ]);
});
