import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { type Junco, openJunco } from '../../rigs/junco.ts';
import { ham, many, spam } from '../../rigs/messages.ts';

let junco: Junco;
beforeEach(async () => {
  junco = await openJunco();
});
afterEach(() => junco.close());

const jsonLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const refusal = (cause) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^junco: .*${cause}.*\n$`)),
});

describe.each(['stopped', 'running'])('with the agent %s', (agent) => {
  beforeEach(async () => {
    if (agent === 'running') await junco.start();
  });

  test('a learn of several batches is counted once and undone as one', async () => {
    const folder = junco.save(many(520, ham));
    expect(await junco.json('learn', 'ham', folder)).toEqual({
      learned: 520,
      known: 0,
      unreadable: [],
      markedAsSpam: 0,
    });
    expect(await junco.lessons()).toEqual({ ham: 520, spam: 0 });
    await junco.run('undo');
    expect(await junco.lessons()).toEqual({ ham: 0, spam: 0 });
  });

  test('check reports a missing file and an empty one, and still scores the rest', async () => {
    const folder = junco.save([ham(), Buffer.alloc(0), spam()]);
    const { code, stdout, stderr } = await junco.attempt(['check', '--json', join(folder, 'absent.eml'), folder]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/absent\.eml.*\n.*1\.eml/);
    expect(jsonLines(stdout).map((line) => 'verdict' in line)).toEqual([true, false, true]);
  });

  test('commands given at the same moment all take effect', async () => {
    const entries = ['a@example.org', 'b@example.org', 'c@example.org'];
    await Promise.all(entries.map((entry) => junco.run('whitelist', 'add', entry)));
    expect((await junco.json('whitelist', 'list')).map(({ entry }) => entry).sort()).toEqual(entries);
  });
});

test('a subject cannot act on the terminal', async () => {
  const subject = `=?utf-8?B?${Buffer.from('win\x1b[2J\u009b\u202enow').toString('base64')}?=`;
  const folder = junco.save([spam({ subject })]);
  await junco.run('learn', 'spam', folder);
  const shown =
    (await junco.run('check', folder)) + (await junco.run('check', '--json', folder)) + (await junco.run('history'));
  expect(shown).toContain('win');
  for (const character of ['\x1b', '\u009b', '\u202e']) expect(shown).not.toContain(character);
});

test('forgetting everything needs --yes when nobody can be asked', async () => {
  await junco.run('learn', 'spam', junco.save([spam()]));
  expect(await junco.attempt(['forget', '--all'])).toEqual(refusal('--yes'));
  expect(await junco.json('forget', '--all', '--yes')).toEqual({ forgotten: 1 });
});

test('a bad setting is refused in one sentence', async () => {
  expect(await junco.attempt(['config', 'set', 'cuation', '0.01'])).toEqual(refusal('choose from caution'));
  expect(await junco.attempt(['config', 'set', 'caution', ''])).toEqual(refusal('takes a number'));
  expect(await junco.attempt(['config', 'set', 'caution', '5'])).toEqual(refusal('caution'));
  expect(await junco.run('config', 'get', 'caution')).toBe('0.001\n');
});

test('a damaged settings file gives one sentence and is left as it is', async () => {
  const path = join(junco.home, 'settings.json');
  writeFileSync(path, '{"version": 1, "acc');
  expect(await junco.attempt(['run'])).toEqual(refusal('settings.json is damaged'));
  expect(readFileSync(path, 'utf8')).toBe('{"version": 1, "acc');
});

test('a reader that stops early causes no error', async () => {
  const { child, ended } = junco.launch(['check', junco.save(many(20, ham))]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});
