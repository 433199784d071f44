import type { Label } from '../../shared/verdict.ts';
import { allOf } from './mail.ts';

type Header = messenger.messages.MessageHeader;

/** Finds a message again. Its id does not outlast a move or a restart, and its sender chose the Message-ID. */
export interface Reference {
  id: number;
  headerMessageId: string;
  author: string;
  subject: string;
  date: number;
  folderId: string | undefined;
  path: string;
  side: Label;
}

export const sideOf = ({ folder }: Header): Label => (folder?.specialUse?.includes('junk') ? 'spam' : 'ham');

export function referTo(header: Header): Reference {
  const { id, headerMessageId, author, subject, date, folder } = header;
  return {
    id,
    headerMessageId,
    author,
    subject,
    date: Number(date),
    folderId: folder?.id,
    path: folder?.path ?? '',
    side: sideOf(header),
  };
}

export const keyOf = ({ headerMessageId, author, subject, date }: Reference): string =>
  JSON.stringify([headerMessageId, author, subject, date]);

async function search(reference: Reference, where: { folderId?: string }): Promise<Header | undefined> {
  const found = await messenger.messages.query({ headerMessageId: reference.headerMessageId, ...where });
  const candidates = await allOf(found as messenger.messages.MessageList);
  return candidates.find((header) => keyOf(referTo(header)) === keyOf(reference));
}

/** Finds nothing in a folder that is gone. */
export const findIn = (folderId: string, reference: Reference): Promise<Header | undefined> =>
  search(reference, { folderId }).catch(() => undefined);

/** Prefers the place where the message was to a copy elsewhere. */
export async function find(reference: Reference): Promise<Header | undefined> {
  const { id, folderId } = reference;
  const same = await messenger.messages.get(id).catch(() => undefined);
  if (same && same.folder?.id === folderId && keyOf(referTo(same)) === keyOf(reference)) return same;
  return (folderId ? await findIn(folderId, reference) : undefined) ?? search(reference, {});
}
