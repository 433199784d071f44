import { expect, test } from 'vitest';
import { DAY } from '../../shared/time.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

test('good mail that the provider junked is listed first, and moves only when the person says so', async () => {
  const { person, junco } = await setSceneWithAccount();
  const good = ham({ subject: 'Choir rehearsal' });
  await person.deliver([spam(), good], 'Junk');
  await person.deliver([spam()]);
  await junco.catchUp();

  const { items } = await junco.json('review', '--all');
  expect(items).toMatchObject([{ kind: 'junked', subject: 'Choir rehearsal' }, { kind: 'moved' }]);
  expect(await person.foldersOf(good)).toEqual(['Junk']);

  await junco.run('review', 'ham', items[0].identity.slice(0, 8));
  await junco.catchUp();
  expect(await person.foldersOf(good)).toEqual(['INBOX']);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
  expect((await junco.json('review', '--all')).total).toBe(1);
});

test('good mail found in Junk by first training is no spam lesson, and is listed', async () => {
  const { person, junco, login } = await setScene();
  const date = new Date(Date.now() - 9 * DAY);
  const good = [ham({ from: 'new@garden.example', subject: 'Seedlings' }), ham({ from: 'desk@club.example' })];
  await junco.run('whitelist', 'add', '@club.example');
  await person.deliver([...many(20, spam), ...good], 'Junk', { date });
  await junco.addAccount(login);
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 20 }));
  const listed = (await junco.json('review')).items.map(({ kind, sender }) => `${kind} ${sender}`);
  expect(listed.sort()).toEqual(['junked desk@club.example', 'junked new@garden.example']);
});

test('automatic rescue is off by default, and then takes only whitelisted mail that the provider junked', async () => {
  const { person, junco } = await setSceneWithAccount();
  const from = 'desk@club.example';
  const [early, late, dragged] = many(3, () => spam({ from }));
  const forged = spam({ from, headers: { 'Authentication-Results': 'mx.example.org; dmarc=fail' } });
  await junco.run('whitelist', 'add', from);
  await person.deliver([early], 'Junk');
  await person.deliver([dragged]);
  await junco.catchUp();

  await junco.run('config', 'set', 'rescueWhitelisted', 'true');
  await person.deliver([late, forged, ham()], 'Junk');
  await person.drag(dragged, 'INBOX', 'Junk');
  await junco.catchUp();
  await junco.catchUp();
  expect(await person.among('INBOX', [early, late, forged, dragged])).toEqual([late]);
  expect((await person.list('Junk')).length).toBe(4);
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
});
