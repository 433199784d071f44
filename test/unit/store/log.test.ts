import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLog, LOG_FILE_BYTES } from '../../../agent/log.ts';
import { temporaryHome } from './temporary-home.ts';

test('text from mail cannot forge a log line', () => {
  const home = temporaryHome();
  createLog(home, () => {})('one\ntwo\x1b[2J');
  expect(readFileSync(home.log, 'utf8')).toMatch(/^\S+Z one two\uFFFD\[2J\n$/);
});

test('the log keeps its newest lines within a bounded size', () => {
  const home = temporaryHome();
  const log = createLog(home, () => {});
  for (let line = 0; line < 3000; line++) log(`${'x'.repeat(1000)} ${line}`);
  expect(readFileSync(home.log, 'utf8')).toMatch(/ 2999\n$/);
  for (const path of [home.log, `${home.log}.1`]) expect(statSync(path).size).toBeLessThan(LOG_FILE_BYTES + 2000);
});
