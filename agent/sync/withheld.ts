import { HOUR } from '../../shared/time.ts';
import { ifRefused } from '../imap/failure.ts';
import { uidsOf } from '../imap/uid-set.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { Mailbox } from './mailbox.ts';
import type { FetchedBatch } from './fetch-mail.ts';

const PATIENCE = HOUR;

/** The UIDs of a batch that did not come, and are not known to have left the folder. */
export async function findWithheld(
  mailbox: Mailbox,
  folder: StoredFolder,
  { asked, fetched }: FetchedBatch,
): Promise<number[]> {
  if (fetched.length === asked.length) return [];
  const got = new Set(uidsOf(fetched));
  const missing = asked.filter(({ uid }) => !got.has(uid));
  return uidsOf(await mailbox.listNow(folder, uidsOf(missing)).catch(ifRefused(missing)));
}

/**
 * Mail that the server will not list or hand over, in one look at a folder. A server in passing trouble says the
 * same as one that cannot read a message at all, so the folder's cursor waits for a while and later looks ask again.
 */
export class Withheld {
  /** The cursor may not pass this UID. */
  limit = Infinity;
  private since: number;

  constructor(
    private readonly mailbox: Mailbox,
    private readonly stores: Pick<Stores, 'places' | 'history'>,
    private readonly folder: StoredFolder,
  ) {
    this.since = folder.withheldSince;
  }

  async note(batch: FetchedBatch): Promise<void> {
    this.hold(await findWithheld(this.mailbox, this.folder, batch));
  }

  /** For UIDs, in order, that are known to be there. */
  hold([first]: number[]): void {
    if (!first) return;
    const { mailbox, folder } = this;
    const { places, history } = this.stores;
    const now = Date.now();
    if (this.since === 0) {
      const why = `The server would not hand over a message in ${folder.path}; it stays there, and Junco asks again for an hour.`;
      history.add({ kind: 'warning', account: mailbox.name, why }, now);
      places.update(folder.id, { withheldSince: now });
      this.since = now;
    }
    if (Math.abs(now - this.since) < PATIENCE) this.limit = Math.min(this.limit, first);
  }

  /** Ends the look, and says whether it leaves nothing to ask for again. */
  settle(): boolean {
    if (this.limit < Infinity) return false;
    if (this.since > 0) this.stores.places.update(this.folder.id, { withheldSince: 0 });
    return true;
  }
}
