import { describe, expect, it } from 'vitest';
import type { HistoryEntry } from '../../shared/replies.ts';
import type { DovecotOptions } from '../rigs/dovecot.ts';
import { type Command, startFaultProxy } from '../rigs/fault-proxy.ts';
import { expectIntact, expectSettled } from '../rigs/invariants.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { forThisTest, setScene, trainedPlus } from '../rigs/scene.ts';

type Moment = 'before' | 'after';

const RUN = ['run', '--once'];
const COMMANDS = {
  claim: /UID STORE .*junco-/,
  MOVE: /UID MOVE/,
  COPY: /UID COPY/,
  STORE: /UID STORE .*Deleted/,
  EXPUNGE: /UID EXPUNGE/,
};
type Step = { moment: Moment; name: keyof typeof COMMANDS };
const around = (...names: Step['name'][]) =>
  names.flatMap((name) => (['before', 'after'] as const).map((moment): Step => ({ moment, name })));
const WITH_MOVE = { server: 'MOVE', capabilities: 'IMAP4rev1 IDLE UIDPLUS MOVE', steps: around('claim', 'MOVE') };
const WITHOUT_MOVE = {
  server: 'UIDPLUS only',
  capabilities: 'IMAP4rev1 IDLE UIDPLUS',
  steps: around('COPY', 'STORE', 'EXPUNGE'),
};

async function setCrashScene(server: DovecotOptions) {
  const { login, person, junco } = await setScene(server);
  const proxy = forThisTest(await startFaultProxy(login));
  await junco.addAccount(proxy.login);

  /** Runs a command and kills it at the first IMAP command that `isDue` picks. Says whether it came to that. */
  async function killWhen(moment: Moment, isDue: (command: Command) => boolean, args = RUN) {
    const { stop, ended } = junco.launch(args);
    proxy[moment] = async (command) => (isDue(command) ? stop('SIGKILL').then(() => 'reset' as const) : undefined);
    const { code } = await ended;
    proxy[moment] = null;
    return code === null;
  }

  return {
    person,
    junco,
    killWhen,
    killAt: async ({ moment, name }: Step, args = RUN) => {
      expect(await killWhen(moment, ({ line }) => COMMANDS[name].test(line), args), `${moment} ${name}`).toBe(true);
    },
    recorded: async (kind: HistoryEntry['kind']) => {
      const entries: HistoryEntry[] = await junco.json('history', '--limit', '1000');
      return entries.filter((entry) => entry.kind === kind && entry.account);
    },
    newSpam: async () => {
      const raw = spam();
      await person.deliver([raw]);
      return raw;
    },
  };
}

describe.each([WITH_MOVE, WITHOUT_MOVE])('killed on a server with $server', (server) => {
  it('finishes a move exactly once, and spares mail that another client marked deleted', async () => {
    const { person, junco, killAt, recorded, newSpam } = await setCrashScene(server);
    const bystander = ham();
    await person.deliver([bystander], 'INBOX', { flags: ['\\Deleted'] });
    const moved: Buffer[] = [];
    for (const step of server.steps) {
      moved.push(await newSpam());
      await killAt(step);
      await junco.catchUp();
      await expectIntact(person, [bystander, ...moved]);
      expect(await person.among('Junk', moved)).toEqual(moved);
    }
    expect(await recorded('move')).toHaveLength(moved.length);
    expect(await recorded('lesson')).toEqual([]);
    await expectSettled(person, junco);
  });

  const rescues = server.steps
    .filter(({ moment, name }) => moment === 'after' && name !== 'claim')
    .map((step, index) => ({ ...step, folder: index % 2 === 0 ? 'INBOX' : 'Projects' }));
  it.each(rescues)('learns a rescue to $folder made after $name, and leaves one copy there', async (step) => {
    const { person, junco, killAt, recorded, newSpam } = await setCrashScene(server);
    const raw = await newSpam();
    await killAt(step);
    await person.drag(raw, 'Junk', step.folder);
    await junco.catchUp();
    expect(await person.foldersOf(raw)).toEqual([step.folder]);
    expect((await recorded('lesson')).map(({ label }) => label)).toEqual(['ham']);
  });

  it('finishes an undo, records it as done, and never moves that message again', async () => {
    const { person, junco, killAt, recorded } = await setCrashScene(server);
    const messages = many(server.steps.length, spam);
    await person.deliver(messages);
    await junco.catchUp();
    for (const step of server.steps) {
      await killAt(step, ['undo']);
      await junco.catchUp();
    }
    await expectIntact(person, messages);
    expect(await person.among('INBOX', messages)).toEqual(messages);
    expect((await recorded('move')).map(({ undoneAt }) => undoneAt !== null)).toEqual(messages.map(() => true));
    expect(await recorded('lesson')).toEqual([]);
  });
});

it('takes it for no rescue when the person files a message whose move never reached the server', async () => {
  const { person, junco, killAt, recorded, newSpam } = await setCrashScene(WITH_MOVE);
  const raw = await newSpam();
  await killAt({ moment: 'before', name: 'MOVE' });
  await person.drag(raw, 'INBOX', 'Projects');
  await junco.catchUp();
  expect(await person.foldersOf(raw)).toEqual(['Projects']);
  expect([await recorded('move'), await recorded('lesson')]).toEqual([[], []]);
});

it('keeps a half-moved message that the person has flagged, and learns no spam from its own copy', async () => {
  const { person, junco, killAt, recorded, newSpam } = await setCrashScene(WITHOUT_MOVE);
  const raw = await newSpam();
  await killAt({ moment: 'after', name: 'COPY' });
  await person.flag(raw, 'INBOX', '\\Flagged');
  await junco.catchUp();
  expect(await person.among('INBOX', [raw])).toEqual([raw]);
  expect((await recorded('lesson')).filter(({ label }) => label === 'spam')).toEqual([]);
});

it('does not take a virtual folder’s view of a half-moved message for its copy', async () => {
  const { person, junco, killAt, recorded, newSpam } = await setCrashScene({ ...WITHOUT_MOVE, inboxView: true });
  const raw = await newSpam();
  await killAt({ moment: 'before', name: 'COPY' });
  await person.deliver([spam()], 'Junk');
  await person.empty('Junk');
  await junco.catchUp();
  expect(await person.foldersOf(raw)).toEqual(['INBOX', 'Views.Inbox']);
  expect(await recorded('lesson')).toEqual([]);
  await expectSettled(person, junco);
});

it('learns each rescue and each junking exactly once, whichever fetch or store it is killed at', async () => {
  const { person, junco, killWhen, recorded } = await setCrashScene(WITH_MOVE);
  const MOST_STEPS = 20;
  const [rescued, junked] = [many(MOST_STEPS, ham), many(MOST_STEPS, spam)];
  await person.deliver(rescued, 'Junk', { flags: ['Junk'] });
  await person.deliver(junked, 'Projects');
  await junco.catchUp();
  let drags = 0;
  // A lesson is stored between two commands, so a kill before each command falls on both sides of it.
  for (let killed = true; killed; ) {
    await person.drag(rescued[drags]!, 'Junk', 'INBOX');
    await person.drag(junked[drags]!, 'Projects', 'Junk');
    let left = ++drags;
    killed = await killWhen('before', ({ name }) => /FETCH|STORE/.test(name) && --left === 0);
  }
  expect(drags).toBeGreaterThan(4);
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: drags, spam: drags }));
  expect(await recorded('lesson')).toHaveLength(2 * drags);
  expect(await person.among('INBOX', rescued)).toHaveLength(drags);
  await expectIntact(person, [...rescued, ...junked]);
  await expectSettled(person, junco);
});

it('still spares mail rescued while it was off when it is killed between Junk and the inbox', async () => {
  const { person, junco, killWhen } = await setCrashScene(WITH_MOVE);
  const raw = spam();
  await person.deliver([raw], 'Junk');
  await person.drag(raw, 'Junk', 'INBOX');
  expect(await killWhen('before', ({ line }) => line.includes('BODY.PEEK[]'))).toBe(true);
  await junco.catchUp();
  expect(await person.foldersOf(raw)).toEqual(['INBOX']);
});
