import { describe, expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { seeSpamMoved, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

describe.each([
  { how: 'through a running agent', running: true },
  { how: 'with no agent', running: false },
])('$how', ({ running }) => {
  test('undo returns a moved message for good', async () => {
    const { person, junco } = await setSceneWithAccount();
    const moved = spam();
    await person.deliver([moved]);
    await (running ? junco.start() : junco.catchUp());
    await waitFor(async () =>
      expect((await junco.history())[0]).toMatchObject({ kind: 'move', from: 'INBOX', to: 'Junk' }),
    );

    await junco.run('undo');
    expect(await person.foldersOf(moved)).toEqual(['INBOX']);
    await (running ? seeSpamMoved(person) : junco.catchUp());
    expect(await person.foldersOf(moved)).toEqual(['INBOX']);
    expect(await person.list('INBOX')).toMatchObject([{ flags: ['junco-rescued'] }]);
  });

  test('scan reports delivered spam, and moves it only with --apply', async () => {
    const { person, junco } = await setSceneWithAccount();
    const [oldSpam, good] = [many(2, spam), ham()];
    await person.deliver([...oldSpam, good], 'INBOX', { flags: ['\\Seen'] });
    if (running) await junco.start();
    const before = await person.contents();

    expect(await junco.json('scan')).toMatchObject([{ folder: 'INBOX', scanned: 3, spam: [{}, {}], moved: 0 }]);
    expect(await person.contents()).toEqual(before);
    expect(await junco.json('scan', '--apply')).toMatchObject([{ moved: 2 }]);
    expect(await person.among('Junk', oldSpam)).toHaveLength(2);
    expect(await person.foldersOf(good)).toEqual(['INBOX']);
  });

  test('undo and forget take lessons back', async () => {
    const { junco } = await setSceneWithAccount();
    if (running) await junco.start();
    const probe = junco.save([spam()]);
    const scored = await junco.json('check', probe);
    expect(scored).toMatchObject({ verdict: 'spam', reasons: expect.arrayContaining([expect.anything()]) });

    await junco.run('learn', 'ham', junco.save([ham({ from: 'board@partner.test' }), spam()]));
    expect(await junco.status()).toMatchObject({ running, lessons: trainedPlus({ ham: 2 }) });
    await junco.run('undo');
    expect(await junco.lessons()).toEqual(trainedPlus({}));

    await junco.run('learn', 'ham', junco.save([ham({ from: 'board@partner.test' }), ham()]));
    await junco.run('forget', '--sender', 'board@partner.test');
    expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
    await junco.run('forget', '--all', '--yes');
    expect(await junco.lessons()).toEqual({ ham: 0, spam: 0 });
  });
});

test('settings changed through the agent take effect at once and outlast it', async () => {
  const { person, junco } = await setSceneWithAccount();
  const agent = await junco.start();
  await junco.run('whitelist', 'add', '@partner.test');
  await junco.run('config', 'set', 'caution', '0.01');
  const spared = spam({ from: 'board@partner.test' });
  await person.deliver([spared]);
  await seeSpamMoved(person);
  expect(await person.foldersOf(spared)).toEqual(['INBOX']);

  await agent.stop();
  expect(await junco.json('config', 'get')).toMatchObject({ caution: 0.01 });
  expect(await junco.json('whitelist', 'list')).toMatchObject([{ entry: '@partner.test', source: 'typed' }]);
});
