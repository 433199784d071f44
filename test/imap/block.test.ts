import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openJunco } from '../rigs/junco.ts';
import { ham, many } from '../rigs/messages.ts';
import { forThisTest, setSceneWithAccount } from '../rigs/scene.ts';

const SHOP = 'news@shop.test';
const checked = (dmarc: string) => ({ 'Authentication-Results': `mx.example.org; dmarc=${dmarc}` });
const issue = (from = SHOP, dmarc = 'pass') =>
  ham({ from, headers: { ...checked(dmarc), 'List-Unsubscribe': '<https://shop.test/leave>' } });

test('an untrained Junco moves blocked mail, learns nothing from it, and backs up the list', async () => {
  const { person, junco } = await setSceneWithAccount({ trained: false });
  await junco.run('block', 'add', '*.shop.test', 'Pest <p.est@gmail.com>');
  await junco.run('whitelist', 'add', 'help@shop.test');
  const blocked = [ham({ from: 'a@mail.shop.test' }), ham({ from: 'pest+1@gmail.com' })];
  const kept = [ham({ from: 'help+7@shop.test' }), ham({ from: 'a@workshop.test' })];
  await person.deliver([...blocked, ...kept]);
  await junco.catchUp();

  expect(await person.among('Junk', blocked)).toHaveLength(2);
  expect(await person.among('INBOX', kept)).toHaveLength(2);
  expect(await junco.lessons()).toEqual({ ham: 0, spam: 0 });
  expect(await junco.run('history')).toContain('You have blocked *.shop.test');
  expect((await junco.json('review')).items).toEqual([]);

  const folder = dirname(junco.save([ham()]));
  await junco.run('backup', join(folder, 'backup'));
  const other = forThisTest(await openJunco());
  await other.run('restore', join(folder, 'backup'));
  expect(await other.run('block', 'list')).toContain('p.est@gmail.com');

  writeFileSync(join(folder, 'contacts.vcf'), 'BEGIN:VCARD\nVERSION:3.0\nEMAIL:ida@a.test\nEND:VCARD\n');
  expect(await other.run('whitelist', 'add', join(folder, 'contacts.vcf'))).toContain('newly whitelisted 1');
  await expect(other.run('block', 'add', 'gmail.com')).rejects.toThrow('--yes');
});

test('three junked issues block a newsletter until a rescue; others are offered, and forgeries count for nothing', async () => {
  const { person, junco } = await setSceneWithAccount({ trained: false });
  const junked = [
    ...many(3, () => issue()),
    ...many(3, () => issue('real@bank.test', 'fail')),
    ...many(3, () => ham({ from: 'form@site.test', headers: checked('pass') })),
  ];
  await person.deliver(junked);
  await junco.catchUp();
  for (const raw of junked) await person.drag(raw, 'INBOX', 'Junk');
  await junco.catchUp();
  expect(await junco.json('block', 'list')).toEqual({
    entries: [{ entry: SHOP, source: 'newsletter' }],
    offers: ['form@site.test'],
  });
  expect(await junco.run('history')).toContain('this newsletter is now blocked');

  const [next, receipt] = [issue(), ham({ from: SHOP })];
  await person.deliver([next, receipt]);
  await junco.catchUp();
  expect(await person.foldersOf(next)).toEqual(['Junk']);
  expect(await person.foldersOf(receipt)).toEqual(['INBOX']);

  await person.drag(next, 'Junk', 'INBOX');
  await junco.catchUp();
  expect((await junco.json('block', 'list')).entries).toEqual([]);
  await junco.run('undo');
  expect((await junco.json('block', 'list')).entries).toHaveLength(1);
});
