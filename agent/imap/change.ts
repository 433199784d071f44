import { JuncoError } from '../../shared/errors.ts';
import type { Connection, FolderRef } from './connection.ts';
import { Refusal } from './failure.ts';
import { listThese } from './fetch.ts';
import { uidSet } from './uid-set.ts';

// Every command with which Junco changes a mailbox is in this file.

/** Without either extension, removing the original would expunge other clients' deleted mail too. */
export function canMoveSafely(connection: Connection): boolean {
  return connection.supports('MOVE') || connection.supports('UIDPLUS');
}

export interface Transfer {
  /** The new UID of each message that arrived. Null when the server does not say. */
  newUids: Map<number, number> | null;
  /** The server has no MOVE, so `removeOriginals` has to follow. */
  originalsRemain: boolean;
}

export async function transfer(
  connection: Connection,
  source: FolderRef,
  uids: number[],
  target: FolderRef,
): Promise<Transfer> {
  if (!canMoveSafely(connection)) throw new JuncoError(`${connection.account.host} has no safe way to move mail.`);
  const originalsRemain = !connection.supports('MOVE');
  const { uidMap, uidValidity } = await connection.inFolder(source, `move to ${target.path} mail`, (client) =>
    originalsRemain
      ? client.messageCopy(uidSet(uids), target.path, { uid: true })
      : client.messageMove(uidSet(uids), target.path, { uid: true }),
  );
  return { newUids: uidMap && String(uidValidity) === target.uidValidity ? uidMap : null, originalsRemain };
}

/** The second half of a move. Only for messages whose copy has been confirmed. */
export async function removeOriginals(connection: Connection, source: FolderRef, uids: number[]): Promise<void> {
  if (connection.supports('UIDPLUS')) {
    await connection.inFolder(source, 'remove the original of moved mail', async (client) => {
      // imapflow would give up without a reason, which passes for a lost connection.
      const kept = client.mailbox ? client.mailbox.permanentFlags : undefined;
      if (kept && !kept.has('\\Deleted') && !kept.has('\\*')) return true;
      return client.messageDelete(uidSet(uids), { uid: true });
    });
    // Without the right to expunge, Dovecot answers OK and does nothing.
    if ((await listThese(connection, source, uids)).length === 0) return;
  }
  throw new Refusal(`${connection.account.host} left a moved message in ${source.path}.`);
}

/** Keywords are only hints for the mail client, so a server that will not keep them is no fault. */
export async function editKeywords(
  connection: Connection,
  folder: FolderRef,
  uids: number[],
  edit: 'add' | 'remove',
  keywords: string[],
): Promise<void> {
  if (uids.length === 0 || keywords.length === 0) return;
  await connection.inFolder(folder, 'edit keywords', async (client) => {
    const options = { uid: true, silent: true };
    if (edit === 'add') await client.messageFlagsAdd(uidSet(uids), keywords, options);
    else await client.messageFlagsRemove(uidSet(uids), keywords, options);
    return true;
  });
}

export async function createJunkFolder(connection: Connection): Promise<void> {
  await connection.run('create a Junk folder', (client) => client.mailboxCreate('Junk'));
}

/** Only for Junco's own digest and alert. */
export async function appendToInbox(connection: Connection, raw: Buffer): Promise<void> {
  await connection.run('add a message to INBOX', (client) => client.append('INBOX', raw));
}
