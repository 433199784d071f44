import { expect, test } from 'vitest';
import { openJunco } from '../rigs/junco.ts';
import { forThisTest } from '../rigs/scene.ts';

test('a second agent is refused, a killed one leaves no lock, and a signal stops one cleanly', async () => {
  const junco = forThisTest(await openJunco());
  const first = await junco.start();
  expect(await junco.attempt(['run'])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^junco: .*already running.*\n$/),
  });
  await first.stop('SIGKILL');
  expect((await junco.status()).running).toBe(false);
  const second = await junco.start();
  await second.stop('SIGTERM');
  expect(await second.ended).toMatchObject({ code: 0, stderr: expect.stringContaining('no accounts') });
});
