import { createHash } from 'node:crypto';
import { identify } from '../mail/identity.ts';
import { splitMessage } from '../mail/raw-message.ts';
import type { Reading } from '../mail/read-worker.ts';
import { ReaderPool } from '../mail/reader-pool.ts';
import type { Ledger } from '../store/ledger.ts';

/** Nobody can own a name under `.invalid` (RFC 2606), so a reply reaches no stranger. */
export const OWN_SENDER = 'junco@junco.invalid';
export const OWN_MAIL = 'Junco wrote this message, so it neither scores nor learns it.';

/** An identity covers only the start of a body, and a forger could add to that. */
function fingerprint(raw: Uint8Array): string {
  const body = splitMessage(raw).body.toString('latin1').replaceAll('\r', '').trimEnd();
  return createHash('sha256').update(identify(raw)).update(body, 'latin1').digest('hex').slice(0, 32);
}

export function markAsOwn(ledger: Ledger, raw: Uint8Array): void {
  ledger.run("INSERT OR IGNORE INTO marks VALUES (?, 'own')", fingerprint(raw));
}

/** Declines to read the mail that Junco wrote, which keeps it from everything that scores or learns. */
export class ReadersOfOthersMail extends ReaderPool {
  constructor(private readonly ledger: Ledger) {
    super();
  }

  override async read(...request: Parameters<ReaderPool['read']>): Promise<Reading[]> {
    const [raws] = request;
    return (await super.read(...request)).map((reading, index) =>
      'envelope' in reading && reading.envelope.sender === OWN_SENDER && this.isOwn(raws[index]!)
        ? { error: OWN_MAIL }
        : reading,
    );
  }

  private isOwn(raw: Uint8Array): boolean {
    return this.ledger.has("SELECT 1 FROM marks WHERE identity = ? AND mark = 'own'", fingerprint(raw));
  }
}
