import { DAY } from '../../../shared/time.ts';
import { MemoryServer } from '../../rigs/memory-server.ts';
import { asSent, asStored } from './delivery.ts';
import { happens, isSpam } from './draws.ts';
import type { Mail } from './stream.ts';

export const MESSAGES_A_DAY = 30;
export const OPENED = { ham: 0.85, spam: 0.15 };
const NEWEST_IN_INBOX = 100;
const FOLDERS = { Archive: '\\Archive', Junk: '\\Junk', Sent: '\\Sent', Trash: '\\Trash' };

type Folder = 'INBOX' | 'Archive' | 'Junk';

export interface Habits {
  /** Spam that lies unread in the inbox. The rest is in Junk. */
  overlooked?: Mail[];
  /** What the provider's filter made of the spam that it put in Junk. */
  rewriteJunk?: (sent: string) => string;
}

/** One mailbox on a server in memory, as its provider and its owner handle it. */
export class Account {
  readonly server = new MemoryServer({ mailboxes: FOLDERS });
  private serial = 0;

  constructor(readonly address: string) {}

  /** Lays out the mail that came before Junco did. */
  fill(past: Mail[], { overlooked = [], rewriteJunk }: Habits = {}): void {
    for (const [at, mail] of past.entries()) {
      const age = past.length - at;
      const date = Date.now() - (age * DAY) / MESSAGES_A_DAY;
      if (overlooked.includes(mail)) this.store('INBOX', mail, date);
      else if (isSpam(mail)) this.store('Junk', mail, date, [], rewriteJunk);
      else {
        const flags = happens('opened', mail, OPENED.ham) ? ['\\Seen'] : [];
        this.store(age > NEWEST_IN_INBOX ? 'Archive' : 'INBOX', mail, date, flags);
      }
    }
  }

  deliver(mail: Mail): Buffer {
    return this.store('INBOX', mail, Date.now());
  }

  contents(folder: Folder): Set<Buffer> {
    return new Set(this.server.folder(folder).mail.map(({ raw }) => raw));
  }

  open(raw: Buffer, folder: Folder): void {
    this.server.store(folder, this.uidOf(raw, folder), 'add', ['\\Seen']);
  }

  drag(raw: Buffer, from: Folder, to: Folder): void {
    this.server.move(from, this.uidOf(raw, from), to);
  }

  private store(folder: Folder, mail: Mail, date: number, flags: string[] = [], rewrite = (sent: string) => sent) {
    const raw = asStored(rewrite(asSent(mail, this.address, date)), this.address, date, ++this.serial);
    this.server.append(folder, raw, flags, date);
    return raw;
  }

  private uidOf(raw: Buffer, folder: Folder): number {
    const stored = this.server.folder(folder).mail.find((mail) => mail.raw === raw);
    if (!stored) throw new Error(`A message is no longer in ${folder}.`);
    return stored.uid;
  }
}
