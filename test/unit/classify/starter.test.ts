import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Model } from '../../../agent/classify/model.ts';
import { STARTER_SLOTS, Starter, weightsOf } from '../../../agent/classify/starter.ts';
import { readStarter } from '../../../agent/store/starter.ts';
import { CAUTION, documentWith, lessons, OPTIONS } from './fixtures.ts';

const options = { ...OPTIONS, backgroundWeight: 1 };
const starter = readStarter(options);
const pitch = documentWith({
  subject: 'URGENT: claim your compensation fund',
  body: 'Dear beneficiary, kindly send your full name and bank details to claim USD 4,500,000 before it is cancelled!',
});

test('the samples are at least 4,000 different messages, with both classes in every language', () => {
  const folder = (label) => new URL(`../../../scripts/starter/${label}/`, import.meta.url);
  expect(readdirSync(folder('spam'))).toEqual(readdirSync(folder('ham')));
  const bodies = ['ham', 'spam']
    .flatMap((label) => readdirSync(folder(label)).map((file) => readFileSync(new URL(file, folder(label)), 'utf8')))
    .flatMap((text) => text.trim().split('\n'))
    .map((line) => line.split('\t')[2]);
  expect(new Set(bodies).size).toBe(bodies.length);
  expect(bodies.length).toBeGreaterThanOrEqual(4000);
});

test.each([
  [
    'Liebe Hanna, wir kommen am Samstag gegen drei und bringen den Kuchen mit. Viele Grüße',
    'Sie haben gewonnen! Fordern Sie jetzt sofort Ihren exklusiven Preis an, nur noch heute!',
  ],
  [
    'Salut, on se retrouve jeudi devant la gare ? Je prendrai les billets. Bises',
    'Félicitations ! Vous avez été sélectionné, cliquez ici pour réclamer votre cadeau gratuit',
  ],
  [
    '来週の打ち合わせは木曜の午後でいかがでしょうか。よろしくお願いします。',
    'お客様のアカウントは停止されました。24時間以内に下記リンクから情報を更新してください。',
  ],
])('it tells a letter from a pitch: %s', (letter, junk) => {
  const [good, bad] = [letter, junk].map((body) => starter.opinion(documentWith({ body })).wording);
  expect(good).toBeLessThan(0);
  expect(bad).toBeGreaterThan(0);
});

test.each([
  [['links-on-sender-domain'], -1],
  [['links-on-sender-domain', 'dmarc-fail'], 0],
  [['links-on-sender-domain', 'look-alike-domain'], 0],
  [['links-on-sender-domain', 'look-alike-letters'], 1],
  [['links-off-sender-domain'], 1],
])('bulk mail with the signals %j leans %i', (signals, sign) => {
  const { conduct } = starter.opinion(documentWith({ signals, links: ['shop.test'], structure: ['table'] }));
  expect(Math.sign(conduct)).toBe(sign);
});

test('it raises the value of spam, and its share goes to phrases of the message', () => {
  const model = Model.build(lessons(60, 10), options, starter);
  const { value } = model.judge(pitch, null, CAUTION);
  const { reasons, fields } = model.explain(pitch);
  expect(value).toBeGreaterThan(Model.build(lessons(60, 10), OPTIONS).judge(pitch, null, CAUTION).value);
  const ofPhrases = (some) => some.reduce((sum, { kind, weight }) => sum + (kind === 'word' ? weight : 0), 0);
  expect(ofPhrases(reasons)).toBeGreaterThan(ofPhrases(Model.build(lessons(60, 10), OPTIONS).explain(pitch).reasons));
  expect(reasons.map(({ text }) => text).join()).not.toMatch(/model/);
  expect(Object.values(fields).reduce((sum, part) => sum + part)).toBeCloseTo(value);
});

test('it counts for less as lessons come, and for nothing on mail that it cannot tell apart', () => {
  const weight = (count, gap, setting = 1) =>
    weightsOf(setting, { ham: { lessons: count, wording: 0 }, spam: { lessons: count, wording: gap * count } }).wording;
  expect(weight(3000, 1)).toBeLessThan(weight(30, 1) / 5);
  expect(weight(300, -0.2)).toBe(0);
  expect(weight(30, 1, 2)).toBe(2 * weight(30, 1));
});

test('it is part of what a snapshot must match', () => {
  const bytes = Model.build([], options, starter).save();
  const other = Starter.load(Starter.encode(new Float32Array(STARTER_SLOTS), new Float32Array(STARTER_SLOTS)));
  expect(Model.load(bytes, options, starter)).not.toBeNull();
  expect(Model.load(bytes, options, other)).toBeNull();
});
