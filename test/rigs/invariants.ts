import { expect } from 'vitest';
import type { MailClient } from '../../scripts/rigs/mail-client.ts';
import type { Junco } from './junco.ts';
import { digestOf } from './messages.ts';

/** The mailbox holds exactly these messages, each once and unaltered, and only those in `read` are marked read. */
export async function expectIntact(person: MailClient, messages: Buffer[], { read = [] as Buffer[] } = {}) {
  const held = Object.values(await person.contents()).flat();
  const digests = (entries: { digest: string }[]) => entries.map(({ digest }) => digest).sort();
  expect(digests(held)).toEqual(messages.map(digestOf).sort());
  expect(digests(held.filter(({ flags }) => flags.includes('\\Seen')))).toEqual(read.map(digestOf).sort());
}

/** One more run changes nothing, on the server or in what Junco has learned and done. */
export async function expectSettled(person: MailClient, junco: Junco) {
  const state = async () => [await person.contents(), await Promise.all([junco.lessons(), junco.history()])];
  const before = await state();
  await junco.catchUp();
  expect(await state()).toEqual(before);
}
