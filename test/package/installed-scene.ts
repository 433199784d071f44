import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import { type DovecotOptions, startDovecot } from '../rigs/dovecot.ts';
import { openJunco } from '../rigs/junco.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest } from '../rigs/scene.ts';

/** The installed command, with a trained home. */
export const openInstalled = async (command: string) => forThisTest(await openJunco(inject('trainedHome'), command));

export async function setInstalledScene(command: string, server?: DovecotOptions) {
  const [login] = forThisTest(await startDovecot(server)).logins;
  return { login, person: forThisTest(openMailClient(login)), junco: await openInstalled(command) };
}

export async function expectToFilter(command: string, dist: string) {
  for (const name of ['starter.bin', 'junco.xpi', 'junco-store.xpi', 'dashboard/dashboard.js']) {
    expect(statSync(join(dist, name)).size).toBeGreaterThan(10_000);
  }
  const { login, person, junco } = await setInstalledScene(command);
  await junco.addAccount(login);
  const [bad, good] = [spam(), ham()];
  await person.deliver([bad, good]);
  await junco.catchUp();
  expect([await person.foldersOf(bad), await person.foldersOf(good)]).toEqual([['Junk'], ['INBOX']]);
}
