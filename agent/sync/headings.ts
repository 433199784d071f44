import type { Heading } from '../../shared/replies.ts';
import { chunks, groupBy } from '../collections.ts';
import { fetchBytes, HEADERS } from '../imap/fetch.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { senderNameOf } from '../mail/plain-view.ts';
import type { Places } from '../store/places.ts';
import type { Mailbox } from './mailbox.ts';

const AT_ONCE = 50;

/** The sender's name and the date, which the ledger does not keep. */
export async function fetchHeadings(mailbox: Mailbox, places: Places, identities: string[]): Promise<Heading[]> {
  const { name: account } = mailbox;
  const wanted = identities.flatMap((identity) => places.of(identity, account));
  const headings = new Map<string, Heading>();
  for (const [folderId, here] of groupBy(wanted, (place) => place.folderId)) {
    const folder = places.folder(folderId);
    if (!folder) continue;
    for (const some of chunks(here, AT_ONCE)) {
      const bytes = await fetchBytes(await mailbox.connectionTo(folder), folder, uidsOf(some), HEADERS);
      for (const { identity, uid } of some) {
        const raw = bytes.get(uid);
        const [read] = raw ? await mailbox.readers.read([raw]) : [];
        if (raw && read && 'identity' in read)
          headings.set(identity, { identity, account, senderName: senderNameOf(raw), date: read.envelope.date });
      }
    }
  }
  return [...headings.values()];
}
