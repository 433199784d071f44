import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { Ledger } from '../../agent/store/ledger.ts';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { openJunco } from '../rigs/junco.ts';
import { spam } from '../rigs/messages.ts';
import { forThisTest, setScene, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

const trainedJunco = async () => forThisTest(await openJunco(inject('trainedHome')));
const mountSmallDisk = (folder) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', folder]).status === 0;

function canMount() {
  const folder = makeTemporaryFolder('disk');
  const mounted = mountSmallDisk(folder);
  if (mounted) execFileSync('umount', [folder]);
  removeFolder(folder);
  return mounted;
}

const limitFiles = (pid, bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
const sizeLimit = () => ({ fill: (pid) => limitFiles(pid, 0), free: (pid) => limitFiles(pid, 'unlimited') });

function smallDisk(home) {
  expect(mountSmallDisk(home)).toBe(true);
  forThisTest({ close: () => execFileSync('umount', ['--lazy', home]) });
  cpSync(inject('trainedHome'), home, { recursive: true });
  const filler = join(home, 'filler');
  return {
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(16 << 20))).toThrow('ENOSPC'),
    free: () => rmSync(filler),
  };
}

test.each([['a limit on file size', sizeLimit], ...(canMount() ? [['a full disk', smallDisk]] : [])])(
  'under %s nothing is moved, status says what to do, and the agent recovers by itself',
  async (_name, prepare) => {
    const { junco, person, login } = await setScene();
    const disk = prepare(junco.home);
    await junco.addAccount(login);
    const { child } = await junco.start();
    disk.fill(child.pid);
    const raw = spam();
    await person.deliver([raw]);
    await waitFor(async () => expect(await junco.run('status')).toContain('free some disk space'));
    expect(await person.foldersOf(raw)).toEqual(['INBOX']);

    disk.free(child.pid);
    await person.sees(raw, 'Junk');
    await waitFor(async () => expect((await junco.status()).accounts).toMatchObject([{ problem: null, moved: 1 }]));
    expect((await junco.history()).filter(({ kind }) => kind === 'move')).toHaveLength(1);
  },
);

test('a truncated snapshot is rebuilt and gives the same score', async () => {
  const junco = await trainedJunco();
  const mail = junco.save([spam()]);
  const expected = await junco.json('check', mail);
  const path = join(junco.home, 'model.snapshot');
  const { length } = readFileSync(path);
  for (const kept of [0, 40, length >> 1, length - 1]) {
    truncateSync(path, kept);
    expect(await junco.json('check', mail)).toEqual(expected);
    expect(readFileSync(path)).toHaveLength(length);
  }
});

const overwrite = (path, from, to) => writeFileSync(path, readFileSync(path).fill('garbage', from, to));

/** Leaves a change in the write-ahead log, as a crash does. */
function crashAfter(path, sql) {
  const copy = join(path, '../../copy.sqlite');
  cpSync(path, copy);
  const ledger = Ledger.open(copy);
  ledger.run(sql);
  cpSync(`${copy}-wal`, `${path}-wal`);
  ledger.close();
}

const RESTORE = /is damaged.*"junco restore"/;
const LEDGER = 'ledger.sqlite';

test.each([
  ['a ledger with a garbage header', LEDGER, (path) => overwrite(path, 0, 100), RESTORE],
  ['a ledger damaged in the middle', LEDGER, (path) => overwrite(path, 40 * 4096, 44 * 4096), RESTORE],
  ['a ledger cut in half', LEDGER, (path) => truncateSync(path, readFileSync(path).length / 2), RESTORE],
  ['an emptied ledger beside a snapshot', LEDGER, (path) => truncateSync(path), RESTORE],
  [
    'an emptied ledger beside a write-ahead log',
    LEDGER,
    (path) => {
      crashAfter(path, 'UPDATE state SET upkeepAt = upkeepAt + 1');
      rmSync(join(path, '../model.snapshot'));
      truncateSync(path);
    },
    RESTORE,
  ],
  ['a ledger from a newer version', LEDGER, (path) => crashAfter(path, 'PRAGMA user_version = 999'), /upgrade Junco/],
  ['a settings file that is cut off', 'settings.json', (path) => truncateSync(path, 30), RESTORE],
])('%s is refused and left as it is', async (_name, file, damage, sentence) => {
  const junco = await trainedJunco();
  damage(join(junco.home, file));
  const kept = () =>
    [LEDGER, `${LEDGER}-wal`, 'settings.json', 'model.snapshot']
      .map((name) => join(junco.home, name))
      .map((path) => (existsSync(path) ? readFileSync(path, 'base64') : ''));
  const before = kept();
  for (const command of [
    ['run', '--once'],
    ['learn', 'spam', junco.save([spam()])],
  ]) {
    expect(await junco.attempt(command)).toMatchObject({ code: 1, stderr: expect.stringMatching(sentence) });
  }
  await junco.attempt(['status']);
  expect(kept().map((content, index) => content === before[index])).toEqual([true, true, true, true]);
});

test('once a command has ended, the ledger file alone holds what it learned', async () => {
  const junco = await trainedJunco();
  await junco.run('learn', 'spam', junco.save([spam()]));
  rmSync(join(junco.home, `${LEDGER}-wal`), { force: true });
  expect(await junco.lessons()).toEqual(trainedPlus({ spam: 1 }));
});

test('following the advice on a damaged ledger brings the lessons back', async () => {
  const junco = await trainedJunco();
  const backup = join(junco.save([]), 'backup');
  await junco.run('backup', backup);
  const path = join(junco.home, LEDGER);
  truncateSync(path);
  renameSync(path, `${path}.damaged`);
  await junco.run('restore', backup);
  expect(await junco.lessons()).toEqual(trainedPlus({}));
});

test('forget leaves the text of a message in no file of the home, while the agent runs', async () => {
  const { junco, person } = await setSceneWithAccount();
  await junco.start();
  const word = 'quetzalcoatlus';
  const raw = spam({ subject: `${word} jackpot` });
  await person.deliver([raw]);
  await person.sees(raw, 'Junk');
  await person.drag(raw, 'Junk', 'INBOX');
  await waitFor(async () => expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 })));

  const ledger = Ledger.open(join(junco.home, LEDGER), { readOnly: true });
  const { document } = ledger.get("SELECT document FROM lessons WHERE origin = 'drag'");
  ledger.close();
  expect(inflateRawSync(document).toString()).toContain(word);
  const holding = (trace) =>
    readdirSync(junco.home).filter((name) => readFileSync(join(junco.home, name)).includes(trace));
  const traces = [word, Buffer.from(document.subarray(60, 100))];
  for (const trace of traces) expect(holding(trace)).not.toEqual([]);
  await junco.run('forget', junco.save([raw]));
  for (const trace of traces) expect(holding(trace)).toEqual([]);
});
