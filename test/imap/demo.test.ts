import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo filters mail, learns from a drag each way, and ends by itself', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['scripts/demo.mjs'], { timeout: 150_000 });
  expect(stdout).toMatch(/[1-9]\d* of \d+ spam moved to Junk/);
  expect(stdout).toMatch(/Learned as spam.*Learned as good mail/s);
});
