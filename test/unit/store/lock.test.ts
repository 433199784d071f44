import { expect, test } from 'vitest';
import { tryLock } from '../../../agent/store/lock.ts';
import { temporaryHome } from './temporary-home.ts';

test('a home has one holder at a time', () => {
  const home = temporaryHome();
  const first = tryLock(home);
  expect(tryLock(home)).toBeNull();
  first.release();
  first.release();
  const second = tryLock(home);
  expect(second).not.toBeNull();
  second.release();
});
