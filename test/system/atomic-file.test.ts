import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../agent/store/atomic-file.ts';
import { temporaryHome } from '../unit/store/temporary-home.ts';

const limitFileSize = (limit) => execFileSync('prlimit', ['--pid', `${process.pid}`, `--fsize=${limit}:`]);

test('a write that only partly fits leaves the old file', () => {
  const { settings } = temporaryHome();
  writeAtomically(settings, 'old');
  limitFileSize(10_000);
  try {
    expect(() => writeAtomically(settings, 'x'.repeat(100_000))).toThrow('disk is full');
  } finally {
    limitFileSize('unlimited');
  }
  expect(readFileSync(settings, 'utf8')).toBe('old');
});
