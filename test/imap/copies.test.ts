import { describe, expect, test } from 'vitest';
import { WEEK } from '../../shared/time.ts';
import { setClockBack } from '../rigs/clock.ts';
import { USUAL_MAILBOXES } from '../rigs/dovecot.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, trainedPlus, waitForLessons } from '../rigs/scene.ts';

describe.each([
  { what: 'a rule copies all mail to Backup', server: { mailboxes: { ...USUAL_MAILBOXES, Backup: null } } },
  { what: 'an unflagged virtual folder shows all mail', server: { allMailView: true } },
])('when $what', ({ server }) => {
  async function setCopyingScene() {
    const scene = await setScene(server);
    async function arrive(messages: Buffer[], folder = 'INBOX') {
      await scene.person.deliver(messages, folder);
      if (server.mailboxes) await scene.person.deliver(messages, 'Backup');
    }
    return { ...scene, arrive };
  }

  test('deleting spam while the agent runs teaches nothing and whitelists nobody, and a rescue does both', async () => {
    const { login, person, junco, arrive } = await setCopyingScene();
    await junco.addAccount(login);
    const agent = await junco.start();
    const [trashed, expunged, rescued] = [spam(), spam(), spam({ from: 'shop@deals.test' })];
    const [providersTrashed, providersExpunged] = [spam(), spam()];
    await arrive([providersTrashed, providersExpunged], 'Junk');
    await arrive([trashed, expunged, rescued]);
    for (const raw of [trashed, expunged, rescued]) await person.sees(raw, 'Junk');

    for (const raw of [trashed, providersTrashed]) await person.drag(raw, 'Junk', 'Trash');
    await person.drag(rescued, 'Junk', 'INBOX');
    await person.empty('Junk');
    await waitForLessons(junco, { ham: 1 });
    await agent.stop();
    await junco.catchUp();
    expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
    expect(await junco.json('whitelist', 'list')).toMatchObject([{ entry: 'shop@deals.test' }]);
  });

  test('junked and deleted mail is no ham: in first training, when deleted with the agent off, or later', async () => {
    const clock = forThisTest(setClockBack(0));
    const { login, person, junco, arrive } = await setCopyingScene();
    const [oldJunk, oldTrash] = [spam(), spam()];
    await arrive([ham(), oldTrash]);
    await arrive([oldJunk], 'Junk');
    await person.drag(oldTrash, 'INBOX', 'Trash');
    await junco.addAccount(login);
    expect.soft(await junco.lessons(), 'first training').toEqual(trainedPlus({ ham: 1, spam: 1 }));

    const [trashed, expunged, missed, providers] = [spam(), spam(), ham(), spam()];
    await arrive([trashed, expunged, missed]);
    await arrive([providers], 'Junk');
    await junco.catchUp();
    await person.drag(missed, 'INBOX', 'Junk');
    await junco.catchUp();
    for (const raw of [trashed, oldJunk, missed]) await person.drag(raw, 'Junk', 'Trash');
    await person.empty('Junk');
    await junco.catchUp();
    clock.advance(2 * WEEK);
    await junco.catchUp();
    expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 2 }));
    expect(await junco.json('whitelist', 'list')).toEqual([]);
  });
});
