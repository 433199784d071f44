import { expect, test } from 'vitest';
import { Model } from '../../../agent/classify/model.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { openCorpus } from '../../../scripts/rigs/corpus.ts';
import { CAUTION, lesson, OPTIONS } from './fixtures.ts';

test('after 600 ham and 300 spam, at least 70 of 100 new spam and at most 1 of 200 new ham are spam', async () => {
  const corpus = openCorpus();
  const read = (label, count) =>
    Promise.all(corpus[label](count).map(async (raw) => (await readMessage(raw)).document));
  const teach = async (label, count) =>
    (await read(label, count)).map((document, seed) => lesson(label, seed, { document }));
  const model = Model.build([...(await teach('ham', 600)), ...(await teach('spam', 300))], OPTIONS);
  const moved = (documents) =>
    documents.filter((document) => model.judge(document, null, CAUTION).verdict === 'spam').length;
  expect(moved(await read('spam', 100))).toBeGreaterThanOrEqual(70);
  expect(moved(await read('ham', 200))).toBeLessThanOrEqual(1);
}, 60_000);
