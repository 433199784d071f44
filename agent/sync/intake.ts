import { MINUTE } from '../../shared/time.ts';
import type { Summary } from '../imap/fetch.ts';
import { type Assessment, describeScored, Judge, type Knowledge } from '../learning/judge.ts';
import { type Arrival, decideArrival } from '../policy/arrival.ts';
import { isMirror, RENUMBERED_DEPTH } from '../policy/folders.ts';
import { possibleRescues } from '../policy/gaps.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { Actions } from './actions.ts';
import { type Fetched, type FetchedBatch, identifyLookalikes, identifyMail, listLive, readMail } from './fetch-mail.ts';
import { findBackdated, type Listing } from './listing.ts';
import type { Mailbox } from './mailbox.ts';
import { recall } from './recall.ts';
import { Withheld } from './withheld.ts';

/** How far back Trash and Sent are searched for a message that has left Junk. */
const SET_ASIDE_DEPTH = 1000;

interface Assessed extends Fetched {
  assessment: Assessment | null;
}

/** Takes in the arrivals of one pass: fetches and scores them, asks the policy, records its answer, and acts. */
export class Intake {
  private judge: Judge | null = null;
  /** How many messages the gaps in Junk have held back so far. */
  private held = 0;

  constructor(
    private readonly mailbox: Mailbox,
    private readonly stores: Stores,
    private readonly knowledge: Knowledge,
    private readonly pass: { catchingUp: boolean; junkJustLeft: boolean },
  ) {}

  async takeIn({ folder, listedAt, summaries, arrivals, refused }: Listing): Promise<void> {
    const { places, accounts } = this.stores;
    const withheld = new Withheld(this.mailbox, this.stores, folder);
    withheld.hold(refused);
    for await (const batch of this.fetch(folder, arrivals)) {
      await withheld.note(batch);
      await this.receive(folder, batch.fetched, Math.min(withheld.limit, (batch.asked.at(-1)?.uid ?? 0) + 1));
    }
    if (!withheld.settle()) return;
    const last = summaries.at(-1);
    if (last && last !== arrivals.at(-1)) places.advance(folder.id, last.uid + 1);
    if (refused.length > 0) places.advance(folder.id, (refused.at(-1) ?? 0) + 1);
    if (Math.abs(listedAt - folder.lastLook) > MINUTE || this.pass.catchingUp) {
      places.update(folder.id, { lastLook: listedAt, newestAtLastLook: accounts.find(folder.account).newestDate });
    }
  }

  /** For messages whose meaning could not be told when they arrived. */
  async takeInAgain(folder: StoredFolder, summaries: Summary[]): Promise<void> {
    for await (const { fetched } of readMail(this.mailbox, folder, summaries)) await this.receive(folder, fetched, 0);
  }

  private async *fetch(folder: StoredFolder, arrivals: Summary[]): AsyncGenerator<FetchedBatch> {
    const { mailbox, stores } = this;
    if (folder.role === 'watched') return yield* readMail(mailbox, folder, arrivals);
    if (folder.role !== 'junk') {
      const mayBeRescue = ({ identity }: Fetched): boolean =>
        !isMirror(folder) && stores.tracks.of(identity).some(({ side }) => side === 'junk');
      return yield* identifyMail(mailbox, folder, arrivals, mayBeRescue);
    }
    // What Junk held before Junco knew it only has to be recognised if it is rescued.
    const older = arrivals.filter(({ uid }) => uid < folder.indexedBelow);
    yield* identifyMail(mailbox, folder, older.slice(-RENUMBERED_DEPTH), () => false);
    yield* readMail(mailbox, folder, arrivals.slice(older.length));
  }

  /** Records a batch, with the folder's cursor, in one transaction. Only then is the server told. */
  private async receive(folder: StoredFolder, fetched: Fetched[], nextUid: number): Promise<void> {
    const { mailbox, stores, knowledge } = this;
    const { ledger, places, tracks } = stores;
    const { name: account } = mailbox;
    const isNew = ({ identity }: Fetched): boolean => !tracks.find(identity, account)?.delivered;
    // A new judge may mean a rebuild for each batch of a large drag, and only mail that could be moved needs one.
    if (!this.judge || (folder.role === 'watched' && fetched.some(isNew))) this.judge = await Judge.of(knowledge);
    const { judge } = this;
    const batch = fetched.map((mail) => ({ ...mail, assessment: mail.message && judge.assess(mail.message, account) }));
    const arrivalOf = await this.observe(folder, batch, isNew);

    const now = Date.now();
    const { catchingUp, junkJustLeft } = this.pass;
    const { rescueWhitelisted } = knowledge.settings.data.config;
    const circumstances = { ...mailbox.stance, now, junkJustLeft, rescueWhitelisted };
    const actions = new Actions(mailbox, stores, judge, folder, catchingUp);
    ledger.transaction(() => {
      for (const mail of batch) {
        const { uid, identity } = mail;
        const memory = recall(stores, identity, account, catchingUp ? folder.lastLook : now);
        const arrival = arrivalOf(mail);
        places.add({ folderId: folder.id, uid, identity });
        if (memory.track?.junkAccount) tracks.put(identity, account, memory.track);
        actions.record({ ...mail, maybeRescued: arrival.maybeRescued }, decideArrival(arrival, memory, circumstances));
        this.describe(folder, mail, memory.track === null);
      }
      places.advance(folder.id, nextUid);
    });
    await actions.carryOut();
    knowledge.keeper.notice();
  }

  /** Gathers what the policy has to know of each message. */
  private async observe(
    folder: StoredFolder,
    batch: Assessed[],
    isNew: (mail: Fetched) => boolean,
  ): Promise<(mail: Assessed) => Arrival> {
    const { mailbox, stores } = this;
    const { role } = folder;
    const read = batch.filter(({ message }) => message);
    const backdated = await findBackdated(
      mailbox,
      stores.accounts,
      folder,
      role === 'watched' || role === 'junk' ? batch : [],
    );
    const setAside = await this.findSetAside(role === 'ordinary' ? read : []);
    const maybeRescued = this.findPossibleRescues(role === 'watched' ? batch : [], isNew);
    return ({ uid, identity, flags, message, assessment }) => ({
      role,
      flags,
      verdict: assessment?.verdict ?? null,
      looksLegitimate: assessment?.looksLegitimate ?? false,
      whitelisted: Boolean(assessment?.whitelistedBy),
      awaitsAttachments: message?.hasUnreadAttachments === true,
      backdated: backdated.has(uid),
      reindexed: uid < folder.indexedBelow,
      maybeRescued: maybeRescued.has(uid),
      inMirror: role === 'ordinary' && isMirror(stores.places.folder(folder.id) ?? folder),
      setAside: setAside.has(identity),
    });
  }

  private async findSetAside(summaries: Summary[]): Promise<Set<string>> {
    const { mailbox } = this;
    const found = new Set<string>();
    for (const folder of summaries.length > 0 ? [mailbox.trash, ...mailbox.folders('sent')] : []) {
      if (!folder) continue;
      const newest = await listLive(mailbox, folder, SET_ASIDE_DEPTH);
      for (const identity of await identifyLookalikes(mailbox, folder, newest, summaries)) found.add(identity);
    }
    return found;
  }

  private findPossibleRescues(batch: Assessed[], isNew: (mail: Fetched) => boolean): Set<number> {
    const { junk } = this.mailbox;
    if (!junk?.gaps) return new Set();
    const backlog = batch.map((mail) => {
      const mayMove = isNew(mail) && (mail.assessment?.verdict === 'spam' || mail.message?.hasUnreadAttachments);
      // One that waits for its attachments may prove good, and so goes last, not to use up a gap.
      const value = mail.assessment?.verdict === 'spam' ? mail.assessment.value : Number.MAX_VALUE;
      return { ...mail, spamValue: mayMove ? value : null };
    });
    const picked = possibleRescues(backlog, junk, this.held);
    this.held += picked.size;
    return picked;
  }

  private describe(folder: StoredFolder, { identity, assessment, error }: Assessed, isFirstSight: boolean): void {
    const { tracks, history } = this.stores;
    const { name: account } = this.mailbox;
    if (assessment?.message.hasUnreadAttachments) {
      tracks.describe(identity, account, assessment.message.envelope, null, null);
    } else if (assessment) describeScored(tracks, folder, assessment);
    else if (error && isFirstSight && folder.role === 'watched') {
      const why = `A message could not be read, so it stays in ${folder.path} (${error.split(';')[0]}).`;
      history.add({ kind: 'warning', account, identity, why }, Date.now());
    }
  }
}
