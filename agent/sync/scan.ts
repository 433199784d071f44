import { JuncoError } from '../../shared/errors.ts';
import type { ScanResult } from '../../shared/replies.ts';
import { chunks } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { listFrom, refresh, type Summary } from '../imap/fetch.ts';
import { isReceived } from '../imap/roles.ts';
import { Judge, type Knowledge } from '../learning/judge.ts';
import type { AttachmentReader } from '../mail/attachments/attachment-reader.ts';
import { PROTECTIONS, protectionOf } from '../policy/protection.ts';
import { spelledAs } from '../../shared/names.ts';
import type { Move } from '../store/moves.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { type Fetched, fetchWhole, readMail } from './fetch-mail.ts';
import type { Mailbox } from './mailbox.ts';
import { planSpamMove, requireJunk } from './move-plans.ts';
import { sendMoves } from './moves.ts';
import { recall } from './recall.ts';
import { readSent } from './sent.ts';
import type { Session } from './session.ts';

interface ScanParts {
  stores: Stores;
  knowledge: Knowledge;
  attachments: AttachmentReader;
}

export interface ScanOrder {
  path: string;
  /** With a batch, spam is moved and recorded under it. */
  batch: string | null;
  /** The starts of the identities of messages that stay. */
  except: string[];
}

/** The account gets back to new mail after each stretch of this many messages. */
const STRETCH = 1000;

/** Returns null if the account has no such folder. */
export async function scanFolder(
  session: Session,
  parts: ScanParts,
  { path, batch, except }: ScanOrder,
): Promise<ScanResult | null> {
  const found = await session.run(async (mailbox) => {
    await mailbox.survey();
    const folders = parts.stores.places.folders(mailbox.name);
    const spelled = spelledAs(
      path,
      folders.map((candidate) => candidate.path),
    );
    const folder = folders.find((candidate) => candidate.path === spelled);
    if (!folder) return null;
    if (batch) requireMovable(mailbox, folder);
    // The folder may hold answers to mail that was sent since the last pass.
    for (const sent of mailbox.folders('sent')) {
      await mailbox.tolerating(sent, () => readSent(mailbox, parts.stores, parts.knowledge, sent));
    }
    const connection = await mailbox.connectionTo(folder);
    await refresh(connection, folder);
    return { folder, ...(await listFrom(connection, folder, 1)) };
  });
  if (!found) return null;
  const { folder, summaries, refused } = found;
  const result: ScanResult = {
    account: folder.account,
    folder: folder.path,
    scanned: refused.length,
    spam: [],
    unsure: 0,
    unreadable: refused.length,
    moved: 0,
  };
  const scan = { ...parts, folder, batch, except, result };
  const received = summaries.filter((summary) => isReceived(summary, folder));
  for (const stretch of chunks(received, STRETCH)) {
    const waiting = await session.run((mailbox) => scanStretch(mailbox, scan, stretch));
    for (const uid of waiting) await scanWithAttachments(session, scan, uid);
  }
  return result;
}

function requireMovable(mailbox: Mailbox, { role, path }: StoredFolder): void {
  requireJunk(mailbox);
  if (mailbox.account.mode === 'watch') {
    throw new JuncoError(
      `${mailbox.name} is in watch mode; to move mail, run "junco account set ${mailbox.name} --mode move".`,
    );
  }
  if (role === 'junk' || role === 'sent' || role === 'ignored')
    throw new JuncoError(`Junco moves nothing out of ${path}; scan it without --apply.`);
}

interface Scan extends ScanParts, Omit<ScanOrder, 'path'> {
  folder: StoredFolder;
  result: ScanResult;
}

/** Returns the UIDs of the messages whose attachments have to be read first. */
async function scanStretch(mailbox: Mailbox, scan: Scan, stretch: Summary[]): Promise<number[]> {
  const waits = ({ message }: Fetched): boolean => message?.hasUnreadAttachments === true;
  const waiting: number[] = [];
  for await (const { fetched } of readMail(mailbox, scan.folder, stretch)) {
    waiting.push(...fetched.filter(waits).map(({ uid }) => uid));
    await judgeAll(
      mailbox,
      scan,
      fetched.filter((mail) => !waits(mail)),
    );
  }
  return waiting;
}

/** The account goes on with new mail while the attachments are read. */
async function scanWithAttachments(session: Session, scan: Scan, uid: number): Promise<void> {
  const whole = await session.run((mailbox) => fetchWhole(mailbox, scan.folder, uid));
  if (!whole) return;
  const message = await scan.attachments.complete(whole.message, whole.raw);
  await session.run(async (mailbox) => {
    const [summary] = await mailbox.listNow(scan.folder, [uid]).catch(ifRefused([]));
    if (summary) await judgeAll(mailbox, scan, [{ ...summary, identity: message.identity, message, error: null }]);
  });
}

async function judgeAll(mailbox: Mailbox, scan: Scan, fetched: Fetched[]): Promise<void> {
  const { stores, knowledge, folder, batch, except, result } = scan;
  const { name, stance } = mailbox;
  const judge = await Judge.of(knowledge, { patient: true });
  const moves: Move[] = [];
  stores.ledger.transaction(() => {
    for (const mail of fetched) {
      result.scanned++;
      const assessment = mail.message && judge.assess(mail.message, name, { doubtFolder: true });
      if (mail.error) result.unreadable++;
      if (assessment?.verdict === 'unsure') result.unsure++;
      if (assessment?.verdict !== 'spam') continue;
      const scored = judge.explain(assessment, `${folder.path}#${mail.uid}`);
      const memory = recall(stores, mail.identity, name, Date.now());
      const protection = protectionOf(
        mail,
        folder.role === 'junk' ? { ...memory, track: null } : memory,
        stance,
        'scan',
      );
      const leftOut = except.some((id) => mail.identity.startsWith(id)) ? 'you left it out' : null;
      const spared = protection ? PROTECTIONS[protection] : leftOut;
      result.spam.push({ ...scored, spared });
      if (batch && !spared && !memory.movePending)
        moves.push(planSpamMove(mailbox, stores, folder, mail.uid, scored, batch));
    }
  });
  await sendMoves(mailbox, stores, moves);
  result.moved += moves.filter(({ identity }) => stores.places.inJunk(identity, name)).length;
}
