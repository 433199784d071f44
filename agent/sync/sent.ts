import { listFrom, listNewest, refresh } from '../imap/fetch.ts';
import { type Knowledge, ownerOf } from '../learning/judge.ts';
import { learnFromSent, MOST_SENT } from '../learning/sent-mail.ts';
import { wasReallySent } from '../policy/sent.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { readMail } from './fetch-mail.ts';
import type { Mailbox } from './mailbox.ts';
import { Withheld } from './withheld.ts';

/** Learns from the headers in Sent who the person is and whom they write to. */
export async function readSent(
  mailbox: Mailbox,
  { ledger, senders, places, history }: Pick<Stores, 'ledger' | 'senders' | 'places' | 'history'>,
  knowledge: Knowledge,
  folder: StoredFolder,
): Promise<void> {
  const connection = await mailbox.connectionTo(folder);
  await refresh(connection, folder);
  const { summaries, refused } = await (folder.nextUid === 1
    ? listNewest(connection, folder, MOST_SENT)
    : listFrom(connection, folder, folder.nextUid));
  const withheld = new Withheld(mailbox, { places, history }, folder);
  withheld.hold(refused);
  for await (const { asked, fetched } of readMail(mailbox, folder, summaries, 'headers')) {
    await withheld.note({ asked, fetched });
    const { ownAddresses } = ownerOf(knowledge);
    ledger.transaction(() => {
      for (const { identity, message, labels } of fetched) {
        const seenReceived =
          labels.has('\\Inbox') ||
          places.of(identity, mailbox.name).some(({ role }) => role === 'watched' || role === 'junk');
        if (message && wasReallySent({ envelope: message.envelope, seenReceived }, ownAddresses))
          learnFromSent(senders, message.envelope);
      }
      places.advance(folder.id, Math.min(withheld.limit, (asked.at(-1)?.uid ?? 0) + 1));
    });
  }
  if (withheld.settle() && refused.length > 0) places.advance(folder.id, (refused.at(-1) ?? 0) + 1);
}
