import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import type { HistoryEntry } from '../../shared/replies.ts';
import { startDovecot } from '../rigs/dovecot.ts';
import { startFaultProxy } from '../rigs/fault-proxy.ts';
import { openJunco } from '../rigs/junco.ts';
import { digestOf, ham, many, message, spam } from '../rigs/messages.ts';
import { TRAINED } from '../rigs/trained-home.ts';

// npm run bench -- kill [COUNT]
// Kills the agent COUNT times while mail is delivered and dragged in two accounts, one of them without MOVE.

const count = Number(process.argv[2] ?? 200);
assert(Number.isInteger(count) && count > 0, 'Give the number of kills as a whole number.');
const SERVERS = { move: 'IMAP4rev1 IDLE UIDPLUS MOVE', uidplus: 'IMAP4rev1 IDLE UIDPLUS' };
/** Counted from the agent's first IMAP command, so that no kill is spent on Node's start. */
const LONGEST_LIFE_MS = 500;
/** Enough mail for the drags to last until the last kill. */
const STOCK = 2 * count;

const junco = await openJunco();
const rigs: { close(): unknown }[] = [junco];
let onCommand = () => {};
let loading = true;

async function openAccount(name: string, capabilities: string) {
  const dovecot = await startDovecot({ capabilities });
  const [login] = dovecot.logins;
  const proxy = await startFaultProxy(login);
  const person = openMailClient(login);
  rigs.push(dovecot, proxy, person);
  await junco.addAccount(proxy.login, name);
  // Mail for the person to drag. It reads as neither class, so its lessons leave the verdicts on the rest alone.
  const stock = () => many(STOCK, () => message({ from: `list${randomInt(1e9)}@example.net` }));
  const [inJunk, filed] = [stock(), stock()];
  dovecot.seed(login, 'Junk', inJunk, { date: new Date() });
  dovecot.seed(login, 'Projects', filed);
  proxy.before = () => {
    onCommand();
    return undefined;
  };
  const expected = new Map([
    ...inJunk.map((raw) => [digestOf(raw), 'Junk'] as [string, string]),
    ...filed.map((raw) => [digestOf(raw), 'Projects'] as [string, string]),
  ]);
  return { name, person, proxy, inJunk, filed, expected, spam: new Set<string>(), rescues: 0, junkings: 0 };
}

type Account = Awaited<ReturnType<typeof openAccount>>;

async function keepBusy(account: Account) {
  const { person, inJunk, filed, expected } = account;
  const drag = async (raw: Buffer, from: string, to: string) => {
    await person.drag(raw, from, to);
    expected.set(digestOf(raw), to);
  };
  while (loading) {
    const choice = randomInt(6);
    if (choice === 0 && account.rescues < STOCK) await drag(inJunk[account.rescues++]!, 'Junk', 'INBOX');
    else if (choice === 1 && account.junkings < STOCK) await drag(filed[account.junkings++]!, 'Projects', 'Junk');
    else {
      const raw = choice === 2 ? ham() : spam();
      await person.deliver([raw]);
      expected.set(digestOf(raw), choice === 2 ? 'INBOX' : 'Junk');
      if (choice !== 2) account.spam.add(digestOf(raw));
    }
    await sleep(randomInt(400));
  }
}

async function killRepeatedly() {
  for (let kill = 0; kill < count; kill++) {
    const connected = new Promise<void>((resolve) => (onCommand = resolve));
    const { stop, ended } = junco.launch(['run']);
    await Promise.race([connected, ended]);
    await sleep(randomInt(LONGEST_LIFE_MS));
    await stop('SIGKILL');
    const { code, stderr } = await ended;
    assert.equal(code, null, `The agent ended by itself: ${stderr}`);
    if ((kill + 1) % 10 === 0) console.log(`${kill + 1} kills after ${Math.round(process.uptime())} s`);
  }
}

async function check(account: Account, history: HistoryEntry[]) {
  const { name, person, expected, rescues, junkings } = account;
  const held = Object.entries(await person.contents()).flatMap(([folder, all]) =>
    all.map((entry) => ({ ...entry, folder })),
  );
  assert.deepEqual(held.map(({ digest }) => digest).sort(), [...expected.keys()].sort(), 'lost, doubled or altered');
  assert(!held.some(({ flags }) => flags.includes('\\Seen') || flags.includes('\\Deleted')), 'read or deleted');
  // After a gap in the numbering of Junk, spam may rightly stay.
  const spared = held.filter(({ digest, folder }) => account.spam.has(digest) && folder === 'INBOX');
  const misplaced = held.filter((entry) => entry.folder !== expected.get(entry.digest) && !spared.includes(entry));
  assert.deepEqual(misplaced, [], 'in the wrong folder');
  const entries = history.filter((entry) => entry.account === name);
  const lessons = (label: string) => entries.filter((entry) => entry.origin === 'drag' && entry.label === label);
  const moves = entries.filter(({ kind }) => kind === 'move').length;
  console.log(
    `${name}: ${held.length} messages, ${moves} moves, ${spared.length} spam left in the inbox, ${rescues} rescues, ${junkings} junkings`,
  );
  assert.deepEqual([lessons('ham').length, lessons('spam').length], [rescues, junkings], 'each drag learned once');
  assert.equal(moves, account.spam.size - spared.length, 'each move recorded once');
}

try {
  await junco.run('config', 'set', 'pollSeconds', '1');
  await junco.run('learn', 'ham', junco.save(many(TRAINED.ham, ham)));
  await junco.run('learn', 'spam', junco.save(many(TRAINED.spam, spam)));
  const accounts: Account[] = [];
  for (const [name, capabilities] of Object.entries(SERVERS)) accounts.push(await openAccount(name, capabilities));
  await junco.catchUp();
  await Promise.all([killRepeatedly().finally(() => (loading = false)), ...accounts.map(keepBusy)]);

  const history = (): Promise<HistoryEntry[]> => junco.json('history', '--limit', '100000');
  const state = () => Promise.all([history(), junco.lessons(), ...accounts.map(({ person }) => person.contents())]);
  await junco.catchUp();
  const recovered = await state();
  for (const account of accounts) await check(account, recovered[0]);
  await junco.catchUp();
  assert.deepEqual(await state(), recovered, 'one more run changes nothing');
  console.log(`All invariants held after ${count} kills.`);
} finally {
  loading = false;
  for (const rig of rigs.reverse()) await rig.close();
}
