import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { DAY, HOUR, WEEK } from '../../shared/time.ts';
import { setClockBack } from '../rigs/clock.ts';
import { type DovecotOptions, startDovecot } from '../rigs/dovecot.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { expectIntact, expectSettled } from '../rigs/invariants.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, seeSpamMoved, setScene, trainedPlus, waitForLessons } from '../rigs/scene.ts';

const NEITHER = 'IMAP4rev1 ID IDLE NAMESPACE LITERAL+ SPECIAL-USE';
const UIDPLUS_ONLY = `${NEITHER} UIDPLUS`;

/** A running agent with one account behind the proxy, and a healthy one on a server of its own. */
async function setTroubledScene(options?: DovecotOptions) {
  const scene = await setScene(options);
  const { login, person, junco } = scene;
  const proxy = forThisTest(await startFaultProxy(login));
  const [, healthy] = forThisTest(await startDovecot()).logins;
  const neighbour = forThisTest(openMailClient(healthy));
  const agent = await junco.start();
  await Promise.all([junco.addAccount(proxy.login), junco.addAccount(healthy, 'second')]);
  const main = async () => (await junco.status()).accounts.find(({ name }) => name === 'main');
  await waitFor(async () => (await junco.status()).accounts.every(({ state }) => /filtering|watching/.test(state)));
  const deletedByOthers = ham();
  await person.deliver([deletedByOthers], 'INBOX', { flags: ['\\Deleted'] });

  return {
    ...scene,
    proxy,
    agent,
    main,
    /** Status names the trouble, and the other account is filtered meanwhile. */
    async expectTrouble(cause: RegExp) {
      await waitFor(async () => expect((await main())?.problem).toMatch(cause), 15);
      await seeSpamMoved(neighbour);
    },
    async expectRecovery(messages: Buffer[], moved: number, lessons = {}) {
      await waitFor(async () => expect(await main()).toMatchObject({ state: 'filtering', problem: null, moved }), 15);
      await waitForLessons(junco, lessons);
      await agent.stop();
      await expectIntact(person, [deletedByOthers, ...messages]);
      await expectSettled(person, junco);
    },
  };
}

type Scene = Awaited<ReturnType<typeof setTroubledScene>>;

async function deliverSpam({ person }: Scene) {
  const raw = spam();
  await person.deliver([raw]);
  return raw;
}

const maildirOf = ({ dovecot, login }: Scene) => join(dovecot.folder, 'home', login.user, 'Maildir');

/** Dovecot numbers a Maildir afresh when it has lost its indexes. */
async function renumber(scene: Scene, meanwhile: () => void) {
  const { dovecot } = scene;
  await dovecot.stop();
  const maildir = maildirOf(scene);
  for (const name of readdirSync(maildir, { recursive: true, encoding: 'utf8' })) {
    if (/dovecot(-uidlist|\.(list\.)?index)/.test(name)) rmSync(join(maildir, name));
  }
  meanwhile();
  await dovecot.start();
}

test('with neither MOVE nor UIDPLUS, the account only watches and says why', async () => {
  const scene = await setTroubledScene({ capabilities: NEITHER });
  const { person, junco, proxy } = scene;
  const [fresh, dragged] = [await deliverSpam(scene), ham()];
  await person.deliver([dragged], 'Junk', { date: new Date(Date.now() - DAY) });
  await waitForLessons(junco, { spam: 1 });
  await scene.expectTrouble(/neither MOVE nor UIDPLUS/);
  expect(await person.foldersOf(fresh)).toEqual(['INBOX']);
  expect(proxy.commands.filter(({ name }) => /COPY|MOVE|STORE|EXPUNGE|CLOSE/.test(name))).toEqual([]);
});

test.each([
  { step: 'flagged', rights: 'lrsi' },
  { step: 'expunged', rights: 'lrwsit' },
])('with UIDPLUS only, a copy whose original may not be $step is finished later', async ({ rights }) => {
  const config = 'mail_plugins = acl\nplugin {\nacl = vfile::cache_secs=0\n}';
  const scene = await setTroubledScene({ capabilities: UIDPLUS_ONLY, config });
  const { proxy } = scene;
  function grant(letters: string) {
    writeFileSync(join(maildirOf(scene), 'dovecot-acl'), `owner ${letters}\n`);
    proxy.resetAll();
  }
  // RFC 4314: `t` allows the \Deleted flag, and `e` allows expunging.
  grant(rights);
  const fresh = await deliverSpam(scene);
  await scene.expectTrouble(/left .* in INBOX/);
  grant('lrwsite');
  await scene.expectRecovery([fresh], 1);
  expect(await scene.person.foldersOf(fresh)).toEqual(['Junk']);
  expect(proxy.commands.filter(({ name }) => name === 'UID COPY')).toHaveLength(1);
});

test('with a full quota, spam stays in the inbox until there is room', async () => {
  const config = 'mail_plugins = quota\nplugin {\nquota = maildir\nquota_rule = *:messages=3\n}';
  const scene = await setTroubledScene({ capabilities: UIDPLUS_ONLY, config });
  const { person } = scene;
  await person.deliver([ham()], 'Trash');
  const fresh = await deliverSpam(scene);
  await scene.expectTrouble(/quota/i);
  expect(await person.foldersOf(fresh)).toEqual(['INBOX']);
  await person.empty('Trash');
  await scene.expectRecovery([fresh], 1);
});

test('Junk that is renamed or deleted while running is made again, and teaches nothing', async () => {
  const scene = await setTroubledScene({ mailboxes: {} });
  const { person, proxy } = scene;
  const first = await seeSpamMoved(person);
  await (await person.connected()).mailboxOpen('INBOX');
  await (await person.connected()).mailboxRename('Junk', 'Old things');
  await seeSpamMoved(person);

  proxy.before = ({ name }) => (name === 'CREATE' ? { reply: 'NO Not now' } : undefined);
  await (await person.connected()).mailboxOpen('INBOX');
  await (await person.connected()).mailboxDelete('Junk');
  await scene.expectTrouble(/no Junk folder/);
  proxy.before = null;
  await waitFor(async () => (await scene.main())?.state === 'filtering');
  await scene.expectRecovery([first, await seeSpamMoved(person)], 3);
  expect(await person.foldersOf(first)).toEqual(['Old things']);
});

test.each([
  { stage: 'refused', capabilities: `${UIDPLUS_ONLY} MOVE`, refused: /UID MOVE/ },
  { stage: 'half done', capabilities: UIDPLUS_ONLY, refused: /UID STORE .*Deleted/ },
])(
  'a move that is $stage when UIDVALIDITY changes is finished on the right message',
  async ({ refused, ...server }) => {
    const scene = await setTroubledScene(server);
    const { dovecot, login, person, proxy } = scene;
    proxy.before = ({ line }) => (refused.test(line) ? { reply: 'NO Under repair' } : undefined);
    const fresh = await deliverSpam(scene);
    await scene.expectTrouble(/Under repair/);
    // These sort first, so one of them takes the pending move's UID.
    const bystanders = many(3, ham);
    await renumber(scene, () => {
      dovecot.seed(login, 'INBOX', bystanders);
      proxy.before = null;
    });
    await scene.expectRecovery([fresh, ...bystanders], 1);
    expect(await person.among('Junk', [fresh, ...bystanders])).toEqual([fresh]);
  },
);

test('a server that goes silent during IDLE is given up, and its mail is caught up with', async () => {
  const scene = await setTroubledScene();
  const { junco, proxy } = scene;
  await junco.run('config', 'set', 'timeoutSeconds', '2');
  proxy.resetAll();
  const first = await seeSpamMoved(scene.person);
  proxy.before = () => 'swallow';
  proxy.goSilent();
  const second = await deliverSpam(scene);
  await scene.expectTrouble(/does not answer/);
  proxy.before = null;
  await scene.expectRecovery([first, second], 2);
});

test('a reset in mid-fetch skips no message', async () => {
  const scene = await setTroubledScene();
  const { dovecot, login, proxy } = scene;
  proxy.before = ({ line }) => {
    if (line.includes('BODY.PEEK[]')) proxy.resetAtByte = proxy.bytesDown + 2000;
    return undefined;
  };
  const fresh = many(20, spam);
  dovecot.seed(login, 'INBOX', fresh, { date: new Date() });
  await scene.expectTrouble(/connection/);
  proxy.before = null;
  proxy.resetAtByte = Infinity;
  await scene.expectRecovery(fresh, 20);
});

test('mail that the server will not hand over for a while holds up no other, and is then judged or learned', async () => {
  const { login, person, junco } = await setScene();
  const proxy = forThisTest(await startFaultProxy(login));
  const [withheld, dragged, rescued, next] = [spam(), ham(), ham(), spam()];
  await junco.addAccount(proxy.login);
  await person.deliver([dragged], 'Projects');
  await person.deliver([rescued], 'Junk');
  await junco.catchUp();

  await person.deliver([withheld]);
  await person.drag(dragged, 'Projects', 'Junk');
  await person.drag(rescued, 'Junk', 'Projects');
  proxy.before = ({ line }) => (line.includes('BODY.PEEK[]') ? { reply: 'NO Server error' } : undefined);
  await junco.catchUp();
  expect((await junco.status()).accounts[0].warnings.join()).toMatch(/would not hand over a message in INBOX/);

  await person.deliver([next]);
  proxy.before = ({ line }) => (/FETCH 1\b.*BODY.PEEK/.test(line) ? { reply: 'NO Server error' } : undefined);
  await junco.catchUp();
  expect(await person.among('Junk', [withheld, next])).toEqual([next]);

  proxy.before = null;
  await junco.catchUp();
  expect(await person.foldersOf(withheld)).toEqual(['Junk']);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1, spam: 1 }));
  await expectIntact(person, [withheld, dragged, rescued, next]);
  await expectSettled(person, junco);
});

test('a message that the server never hands over is given up after an hour', async () => {
  const clock = forThisTest(setClockBack(DAY));
  const { login, person, junco } = await setScene();
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);
  await person.deliver([spam()], 'INBOX', { date: clock.now() });
  const isRead = ({ line }) => line.includes('BODY.PEEK[]');
  proxy.before = (command) => (isRead(command) ? { reply: 'NO Cannot convert the message' } : undefined);
  for (const wait of [0, 2 * HOUR, 0]) {
    clock.advance(wait);
    await junco.catchUp();
  }
  expect(proxy.commands.filter(isRead)).toHaveLength(2);
});

test('first training that meets Gmail’s download limit stops with the reason, and later learns it all', async () => {
  const { dovecot, login, junco } = await setScene();
  const proxy = forThisTest(await startFaultProxy(login));
  dovecot.seed(login, 'INBOX', many(20, ham));
  const reply = 'NO [OVERQUOTA] Account exceeded command or bandwidth limits.';
  proxy.before = ({ line }) => (line.includes('BODY.PEEK[]') ? { reply } : undefined);
  await expect(junco.addAccount(proxy.login)).rejects.toThrow(/slow down/);
  proxy.before = null;
  await junco.catchUp();
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 20 }));
});

test('a server that accepts the login and answers BAD to everything loses no delivery and no drag', async () => {
  const scene = await setTroubledScene();
  const { person, proxy } = scene;
  const rescued = await seeSpamMoved(person);
  proxy.before = ({ name }) => (/LOGIN|AUTHENTICATE/.test(name) ? undefined : { reply: 'BAD Out of order' });
  proxy.resetAll();
  await person.drag(rescued, 'Junk', 'INBOX');
  const fresh = await deliverSpam(scene);
  await scene.expectTrouble(/Out of order/);
  proxy.before = null;
  await scene.expectRecovery([rescued, fresh], 2, { ham: 1 });
  expect(await person.among('Junk', [rescued, fresh])).toEqual([fresh]);
});

test('after a day asleep, the agent moves what came, learns the drags and runs the missed jobs', async () => {
  const clock = forThisTest(setClockBack(DAY));
  const scene = await setTroubledScene();
  const { person, junco, proxy, agent } = scene;
  await junco.run('config', 'set', 'timeoutSeconds', '2');
  proxy.resetAll();
  const [answered, junked, overnight] = [ham(), ham(), spam()];
  await person.deliver([answered, junked], 'INBOX', { date: clock.now() });
  const rescued = await seeSpamMoved(person);
  await waitFor(async () => (await scene.main())?.moved === 1);

  agent.child.kill('SIGSTOP');
  proxy.goSilent();
  await person.deliver([overnight], 'INBOX', { date: new Date(Date.now() - 20 * HOUR) });
  await person.drag(rescued, 'Junk', 'Projects');
  await person.drag(junked, 'INBOX', 'Junk');
  await person.flag(answered, 'INBOX', '\\Answered');
  clock.advance(DAY);
  // The network comes back a little after the computer does.
  proxy.before = () => 'reset';
  agent.child.kill('SIGCONT');
  await scene.expectTrouble(/network/);
  proxy.before = null;

  await scene.expectRecovery([answered, junked, overnight, rescued], 2, { ham: 2, spam: 1 });
  expect(await person.foldersOf(overnight)).toEqual(['Junk']);
  expect(agent.output.stdout + agent.output.stderr).not.toMatch(/cron/i);
});

test('mail that is answered, kept a week or left in Junk by the provider teaches, and Junco’s moves never', async () => {
  const clock = forThisTest(setClockBack(6 * WEEK));
  const { login, person, junco } = await setScene();
  await junco.addAccount(login);
  const [answered, kept, moved, providers, readSpam] = [ham(), ham(), spam(), spam(), spam()];
  await person.deliver([answered, kept, moved], 'INBOX', { date: clock.now() });
  await person.deliver([readSpam], 'INBOX', { date: clock.now(), flags: ['\\Seen'] });
  await person.deliver([providers], 'Junk', { date: clock.now() });
  async function lessonsAfter(ms: number) {
    clock.advance(ms);
    await junco.catchUp();
    return junco.lessons();
  }
  expect(await lessonsAfter(0)).toEqual(trainedPlus({}));
  await person.flag(answered, 'INBOX', '\\Answered');
  expect(await lessonsAfter(WEEK - HOUR)).toEqual(trainedPlus({ ham: 1 }));
  expect(await lessonsAfter(2 * HOUR)).toEqual(trainedPlus({ ham: 2, spam: 1 }));
  expect(await lessonsAfter(4 * WEEK)).toEqual(trainedPlus({ ham: 2, spam: 1 }));
  expect(await person.foldersOf(moved)).toEqual(['Junk']);
  await expectIntact(person, [answered, kept, moved, providers, readSpam], { read: [readSpam] });
});
