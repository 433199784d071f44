import { expect, inject, onTestFinished } from 'vitest';
import { type Login, type MailClient, openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startCyrus } from './cyrus.ts';
import { type DovecotOptions, startDovecot } from './dovecot.ts';
import { type Junco, openJunco } from './junco.ts';
import { spam } from './messages.ts';
import { TRAINED } from './trained-home.ts';

/** Closes a rig when the current test ends, however it ends. The last opened is closed first. */
export function forThisTest<Rig extends { close(): unknown }>(rig: Rig) {
  onTestFinished(async () => {
    await rig.close();
  });
  return rig;
}

async function personAndJunco(login: Login, trained: boolean) {
  const person = forThisTest(openMailClient(login));
  const junco = forThisTest(await openJunco(trained ? inject('trainedHome') : undefined));
  return { login, person, junco };
}

/** An empty mailbox, its owner, and a Junco that has no account yet and is trained on `ham` and `spam` fixtures. */
export async function setScene({ trained = true, ...server }: DovecotOptions & { trained?: boolean } = {}) {
  const dovecot = forThisTest(await startDovecot(server));
  return { dovecot, ...(await personAndJunco(dovecot.logins[0], trained)) };
}

/** The same on Cyrus. */
export async function setCyrusScene({ trained = true } = {}) {
  const cyrus = forThisTest(await startCyrus());
  return { cyrus, ...(await personAndJunco(cyrus.login, trained)) };
}

/** The scene on Dovecot, with the account added. */
export async function setSceneWithAccount(options?: Parameters<typeof setScene>[0]) {
  const scene = await setScene(options);
  await scene.junco.addAccount(scene.login);
  return scene;
}

/** The lesson counts of the trained home after so many more. */
export const trainedPlus = ({ ham = 0, spam = 0 }) => ({ ham: TRAINED.ham + ham, spam: TRAINED.spam + spam });

export const waitForLessons = (junco: Junco, more: { ham?: number; spam?: number }) =>
  waitFor(async () => expect(await junco.lessons()).toEqual(trainedPlus(more)));

/** Delivers a spam and waits for the running agent to move it, which shows that it got past earlier deliveries. */
export async function seeSpamMoved(person: MailClient, junkFolder = 'Junk') {
  const raw = spam();
  await person.deliver([raw]);
  await person.sees(raw, junkFolder);
  return raw;
}
