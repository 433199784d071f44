import { expect, onTestFinished, test } from 'vitest';
import { openJunco } from '../../rigs/junco.ts';
import { ham, many, spam } from '../../rigs/messages.ts';

test('lessons that cut the expected catch are reported at once and in status, until they are undone', async () => {
  const junco = await openJunco();
  onTestFinished(() => junco.close());
  await junco.run('learn', 'ham', junco.save(many(200, ham)));
  await junco.run('learn', 'spam', junco.save(many(40, spam)));
  const { expectedCatch } = await junco.status();
  expect(expectedCatch).toBeGreaterThan(90);

  const { stderr } = await junco.attempt(['learn', 'ham', junco.save(many(80, spam))]);
  expect(stderr).toContain(`instead of ${expectedCatch} %`);
  expect(await junco.run('status')).toMatch(/Warning: Junco now expects to catch/);

  await junco.run('undo');
  expect(await junco.status()).toMatchObject({ expectedCatch, warnings: [] });
});
