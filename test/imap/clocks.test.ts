import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { setClockBack } from '../rigs/clock.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

// Only Junco's clock is shifted. The server and the mail client keep the right time.

const CAPABILITIES = 'IMAP4rev1 IDLE NAMESPACE LITERAL+ SPECIAL-USE LIST-EXTENDED UIDPLUS MOVE';

test.each([
  ['with', `${CAPABILITIES} WITHIN`],
  ['without', CAPABILITIES],
])('%s WITHIN, a wrong clock does not change which mail is fresh', async (_, capabilities) => {
  const clock = forThisTest(setClockBack(-HOUR));
  const { login, person, junco } = await setScene({ capabilities });
  await person.deliver([ham()], 'INBOX', { flags: ['\\Seen'] });
  await junco.addAccount(login);

  const jumps = {
    'an hour ahead': 0,
    'three days ahead': 3 * DAY - HOUR,
    'three days behind': -6 * DAY,
    'right again': 3 * DAY,
  };
  for (const [when, jump] of Object.entries(jumps)) {
    clock.advance(jump);
    const [imported, fresh] = [spam(), spam()];
    // A jump forward cannot be told from time asleep, so the import has to be older than the jump is long.
    await person.deliver([imported], 'INBOX', { date: new Date(Date.now() - DAY - Math.max(0, jump)) });
    await person.deliver([fresh]);
    await person.deliver([spam()], 'Junk');
    await junco.catchUp();
    expect(await person.foldersOf(fresh), when).toEqual(['Junk']);
    // A server that cannot be asked shows an import for what it is only if it is older than the clock is slow.
    if (capabilities.includes('WITHIN') || jump >= 0) expect(await person.foldersOf(imported), when).toEqual(['INBOX']);
  }
  expect(await junco.lessons(), 'the provider’s junk is no drag').toEqual(trainedPlus({ ham: 1 }));
});

test('a running agent filters as before once a jump of the clock is corrected', async () => {
  const clock = forThisTest(setClockBack(0));
  const { person, junco } = await setSceneWithAccount();
  const agent = await junco.start();
  async function seeProviderAndJuncoFilter() {
    await person.deliver([spam()], 'Junk');
    await seeSpamMoved(person);
  }
  clock.advance(DAY);
  await seeProviderAndJuncoFilter();
  clock.advance(-DAY);
  await seeProviderAndJuncoFilter();

  await agent.stop();
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});
