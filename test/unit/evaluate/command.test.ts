import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readStream } from '../../../agent/evaluate/streams.ts';
import { openCorpus } from '../../../scripts/rigs/corpus.ts';
import { openJunco } from '../../rigs/junco.ts';
import { ham, many, message, spam } from '../../rigs/messages.ts';

let junco;
beforeAll(async () => {
  junco = await openJunco();
  rmSync(junco.home, { recursive: true });
});
afterAll(() => junco.close());

/** Saves [label, message] pairs, and gives the path of their index. */
function saveStream(pairs) {
  const index = join(junco.save(pairs.map(([, raw]) => raw)), 'index');
  writeFileSync(index, pairs.map(([label], at) => `${label} ${at}.eml\n`).join(''));
  return index;
}

const alternating = (pairs) =>
  Array.from({ length: 2 * pairs }, (_, at) => (at % 2 ? ['spam', spam()] : ['ham', ham()]));

test('online on 1,500 SpamAssassin messages, 1-ROCA is under 0.4 % and at most 4 ham are lost', async () => {
  const corpus = openCorpus();
  const labels = Array.from({ length: 1500 }, (_, at) => (at % 3 ? 'ham' : 'spam'));
  const { classifiers } = await junco.json('eval', saveStream(labels.map((label) => [label, ...corpus[label](1)])));
  expect(classifiers[0].oneMinusRoca).toBeLessThan(0.004);
  expect(classifiers[0].ham.verdicts.spam).toBeLessThanOrEqual(4);
  // The first 100 spam come before it has the lessons to move any.
  expect(classifiers[0].spam.verdicts.spam).toBeGreaterThan(300);
}, 120_000);

test('scores keep a line for each message, even an unreadable one, and no home is made', async () => {
  const index = saveStream([...alternating(5), ['spam', Buffer.alloc(0)]]);
  await junco.run('eval', index, '--scores', `${index}.scores`);
  const lines = readFileSync(`${index}.scores`, 'utf8').trimEnd().split('\n');
  expect(lines).toHaveLength(11);
  expect(lines[9]).toMatch(/^spam \d\.\d{6,} ham$/);
  expect(lines[10]).toBe('spam 0 ham');
  expect(existsSync(junco.home)).toBe(false);
});

test('classifiers are compared in one run, each with its own options', async () => {
  const choices = '--folds 3 --classifier lm --classifier nb-tf --option lm.order=1'.split(' ');
  const { method, classifiers } = await junco.json('eval', saveStream(alternating(30)), ...choices);
  expect(method).toBe('folds');
  expect(classifiers.map(({ classifier, accuracy }) => [classifier, accuracy > 0.9])).toEqual([
    ['lm', true],
    ['nb-tf', true],
  ]);
  expect(classifiers[0].perplexity.ham).toBeGreaterThan(1);
});

test('the report shows markup in mail as text', async () => {
  const index = saveStream([...alternating(3), ['spam', message({ subject: '<script>alert("x")</script>' })]]);
  await junco.run('eval', index, '--report', `${index}.html`);
  const page = readFileSync(`${index}.html`, 'utf8');
  expect(page).toContain('&#60;script&#62;alert(&#34;x&#34;)');
  expect(page).not.toMatch(/<script|NaN/);
  expect(page.match(/<svg/g)).toHaveLength(3);
});

test.each(['utf8', 'utf16le'])('an index saved on Windows as %s reads like a clean one', async (encoding) => {
  const index = saveStream(alternating(1));
  const clean = await readStream(index);
  writeFileSync(join(index, '../with space.eml'), readFileSync(clean[1].source));
  writeFileSync(index, '\uFEFFHam\t0.eml \r\n\r\n  SPAM  with space.eml', encoding);
  expect(await readStream(index)).toEqual([clean[0], { ...clean[1], source: join(index, '../with space.eml') }]);
});

test.each([
  ['ham 0.eml\n\njunk 1.eml', /Line 3 of .* must be/],
  ['ham 0.eml\nspam gone.eml', /Line 2 of .*gone\.eml/],
  ['\n', /names no messages/],
])('the index %j is refused with its fault', async (text, fault) => {
  const index = saveStream(alternating(1));
  writeFileSync(index, text);
  await expect(readStream(index)).rejects.toThrow(fault);
});

test.each([
  ['--classifier svm', 'no classifier "svm"'],
  ['--option colour=red', 'no option colour'],
  ['--caution much', '--caution'],
  ['--folds 1', '--folds'],
  ['--batch 2', 'first batch'],
  ['--mine', 'not both'],
  ['--scores INDEX', 'not an index'],
  ['--report INDEX/nowhere/page.html', 'Cannot write'],
])('%s is refused in one sentence', async (choices, fault) => {
  const index = saveStream(alternating(1));
  const args = choices.split(' ').map((word) => word.replace('INDEX', index));
  const { code, stderr } = await junco.attempt(['eval', index, ...args]);
  expect([code, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringContaining(fault)]]);
});

test('--mine replays the lessons while the agent runs, and leaves them as they are', async ({ onTestFinished }) => {
  const own = await openJunco();
  onTestFinished(() => own.close());
  expect((await own.attempt(['eval', '--mine'])).stderr).toContain('learned nothing yet');
  await own.run('learn', 'ham', own.save(many(30, ham)));
  await own.run('learn', 'spam', own.save(many(10, spam)));
  await own.start();
  const { classifiers } = await own.json('eval', '--mine');
  expect(classifiers[0]).toMatchObject({ ham: { count: 30 }, spam: { count: 10 } });
  expect(classifiers[0].oneMinusRoca).toBeLessThan(0.1);
  expect(await own.lessons()).toMatchObject({ ham: 30, spam: 10 });
}, 60_000);

test('the report of --mine opens with a verdict, and its command corrects a lesson', async ({ onTestFinished }) => {
  const own = await openJunco();
  onTestFinished(() => own.close());
  await own.run('learn', 'HAM', own.save(many(30, ham)));
  await own.run('learn', 'Spam', own.save(many(10, spam)));
  const path = `${saveStream(alternating(1))}.html`;
  expect(await own.run('eval', '--mine', '--report', path)).toMatch(/^There is too little mail/);
  const [, command = ''] = /Score \d+ of 100[^]*?<code>junco (learn ham .*?)</.exec(readFileSync(path, 'utf8')) ?? [];
  await own.run(...command.split(' '));
  expect(await own.lessons()).toEqual({ ham: 31, spam: 9 });
  await own.run('undo');
  expect(await own.lessons()).toEqual({ ham: 30, spam: 10 });
  expect(await own.json('forget', '--identity', command.slice(-8))).toEqual({ forgotten: 1 });
}, 60_000);
