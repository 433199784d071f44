import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { seeSpamMoved, setSceneWithAccount } from '../rigs/scene.ts';

async function failures(junco) {
  const { code, stdout } = await junco.attempt(['doctor', '--json']);
  const failed = JSON.parse(stdout).filter(({ result }) => result === 'failed');
  expect(code).toBe(failed.length > 0 ? 1 : 0);
  return Object.fromEntries(failed.map(({ check, detail }) => [check, detail]));
}

test('doctor finds nothing wrong with a working account, and names each thing that then breaks', async () => {
  const { junco, dovecot } = await setSceneWithAccount();
  const agent = await junco.start();
  expect(await failures(junco)).toEqual({});
  await agent.stop();

  const secrets = join(junco.home, 'secrets.json');
  const content = JSON.parse(readFileSync(secrets, 'utf8'));
  content.secrets[0].secret = 'wrong';
  writeFileSync(secrets, JSON.stringify(content));
  chmodSync(secrets, 0o644);
  expect(await failures(junco)).toEqual({
    'main: sign-in': expect.stringContaining('password'),
    agent: expect.stringContaining('junco run'),
    privacy: expect.stringContaining('chmod'),
  });

  await dovecot.stop();
  expect(await failures(junco)).toHaveProperty(['main: connection'], expect.stringContaining('Cannot reach'));
  writeFileSync(join(junco.home, 'settings.json'), '{');
  expect((await failures(junco)).stores).toContain('damaged');
});

test('the agent follows edits to the settings file, and carries on through a damaged one', async () => {
  const { junco, person } = await setSceneWithAccount();
  await junco.start();
  const path = join(junco.home, 'settings.json');
  const text = readFileSync(path, 'utf8');
  writeFileSync(path, text.slice(0, 40));
  await waitFor(async () => expect((await junco.status()).problems.join()).toContain('damaged'));
  await seeSpamMoved(person);

  writeFileSync(path, text.replace('"move"', '"watch"'));
  await waitFor(async () =>
    expect(await junco.status()).toMatchObject({ problems: [], accounts: [{ state: 'watching' }] }),
  );
});

test('status --check passes only while every account is being filtered', async () => {
  const { junco, dovecot } = await setSceneWithAccount();
  const check = () => junco.attempt(['status', '--check']);
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining('main is not being filtered') });
  await junco.start();
  expect(await check()).toMatchObject({ code: 0, stderr: '' });
  await dovecot.stop();
  await waitFor(async () => (await check()).code === 1);
  expect(await junco.attempt(['status'])).toMatchObject({ code: 0 });
  await junco.run('account', 'remove', 'main');
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining('No account') });
});
