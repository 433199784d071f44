import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import { spelledAs } from '../../../shared/names.ts';
import type { Replies } from '../../../shared/replies.ts';
import { chunks } from '../../collections.ts';
import { BYTES_A_MESSAGE } from '../../learning/first-training.ts';
import { ownerOf } from '../../learning/judge.ts';
import { teachAsTold } from '../../learning/teaching.ts';
import { isDeleted, junkMark } from '../../policy/flags.ts';
import { isJunkName } from '../../policy/folder-names.ts';
import { listNewest, refresh } from '../../imap/fetch.ts';
import type { StoredFolder } from '../../store/places.ts';
import { readMail } from '../../sync/fetch-mail.ts';
import type { Session } from '../../sync/session.ts';
import type { Context } from '../context.ts';
import type { Operation } from './operation.ts';

/** With 128 KB of each, a day's download at Gmail allows no more. */
export const MOST_OF_FOLDER = 15_000;
/** The account gets back to new mail after each stretch of this many messages. */
const STRETCH = 200;

async function findFolder(sessions: Session[], typed: string, { places }: Context): Promise<[Session, StoredFolder]> {
  const found: [Session, StoredFolder][] = [];
  for (const session of sessions) {
    const folders = await session.run(async (mailbox) => {
      await mailbox.survey();
      return places.folders(mailbox.name);
    });
    const path = spelledAs(
      typed,
      folders.map((folder) => folder.path),
    );
    for (const folder of folders) if (folder.path === path) found.push([session, folder]);
  }
  const [first, another] = found;
  if (!first) throw new JuncoError(`There is no folder called ${typed}; "junco account folders NAME" lists them.`);
  if (another) throw new JuncoError(`Several accounts have a folder called ${typed}; choose one with --account.`);
  return first;
}

export const learnFolder: Operation<'learnFolder'> = async (
  { label, folder: typed, account, force },
  context,
  sessions,
) => {
  const chosen = account === undefined ? await sessions.all() : [await sessions.of(account)];
  if (chosen.length === 0) throw new JuncoError('There is no account; add one with "junco setup".');
  const [session, folder] = await findFolder(chosen, typed, context);
  const { summaries, refused } = await session.run(async (mailbox) => {
    const connection = await mailbox.connectionTo(folder);
    await refresh(connection, folder);
    return listNewest(connection, folder, MOST_OF_FOLDER + 1);
  });
  const present = summaries.slice(-MOST_OF_FOLDER).filter(({ flags }) => !isDeleted(flags));
  const isJunk = folder.role === 'junk' || isJunkName(folder.path);
  const wanted = present.filter(({ flags }) => label === 'spam' || force || !(isJunk || junkMark(flags) === 'junk'));
  const withheld = (uid: number, error?: string | null): Replies['learn']['unreadable'][number] => ({
    source: `${folder.path}#${uid}`,
    error: error ?? 'The server would not hand it over.',
  });
  const total = { learned: 0, known: 0, unreadable: refused.map((uid) => withheld(uid)) };
  const told = { label, account: folder.account, batch: randomUUID() };
  for (const stretch of chunks(wanted, STRETCH)) {
    await session.run(async (mailbox) => {
      for await (const { fetched } of readMail(mailbox, folder, stretch, BYTES_A_MESSAGE)) {
        const owner = ownerOf(context);
        context.ledger.transaction(() => {
          for (const { uid, message, error } of fetched) {
            if (message) total[teachAsTold(context, message, owner, told) ? 'learned' : 'known']++;
            else if (error) total.unreadable.push(withheld(uid, error));
          }
        });
      }
    });
  }
  context.lessons.prune();
  context.keeper.notice();
  return { ...total, markedAsSpam: present.length - wanted.length, older: summaries.length > MOST_OF_FOLDER };
};
