import { groupBy } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { fetchIdentities, listNewest, type Summary } from '../imap/fetch.ts';
import { isReceived } from '../imap/roles.ts';
import { uidsOf } from '../imap/uid-set.ts';
import type { Message } from '../mail/document.ts';
import type { Reading } from '../mail/read-worker.ts';
import { isMirror } from '../policy/folders.ts';
import { isStub } from '../policy/stubs.ts';
import { newTrack } from '../policy/track.ts';
import { decideTraining } from '../policy/training.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import { inSlices } from '../sync/deliveries-first.ts';
import { readMail } from '../sync/fetch-mail.ts';
import { noteDates } from '../sync/listing.ts';
import type { Mailbox } from '../sync/mailbox.ts';
import { findMirrors } from '../sync/mirrors.ts';
import { readSent } from '../sync/sent.ts';
import { findWithheld } from '../sync/withheld.ts';
import { Omissions } from './first-training-omissions.ts';
import { dropImplicitLesson } from './folder-uses.ts';
import { describeScored, Judge, type Knowledge, ownerOf, senderStandings } from './judge.ts';
import { withdrawLegitimate } from './second-look.ts';
import { teach } from './teaching.ts';

export const BYTES_A_MESSAGE = 128 * 1024;
/** For each class. Gmail suspends an account that downloads 2,500 MB in a day. */
const BYTE_BUDGET = 250 * 1024 * 1024;
/** A folder whose newest so many messages are stubs is a calendar or the like. */
const STUB_SAMPLE = 5;

export interface Progress {
  done: number;
  total: number;
}

interface Candidate extends Summary {
  folder: StoredFolder;
}

/** Learns from the mail that an account already has. What an earlier attempt stored is not fetched again. */
export async function trainAccount(
  mailbox: Mailbox,
  stores: Stores,
  knowledge: Knowledge,
  progress: Progress,
): Promise<void> {
  const { ledger, lessons, tracks, history, accounts } = stores;
  const { keeper, settings } = knowledge;
  const { trainingLimit } = settings.data.config;
  const { name } = mailbox;
  await mailbox.survey();
  const { junk } = mailbox;
  const omissions = new Omissions();
  const spam = await newest(mailbox, mailbox.folders('junk'), trainingLimit, omissions);
  await noteJunk(mailbox, stores, spam);
  for (const sent of mailbox.folders('sent')) {
    if ((await readSent(mailbox, stores, knowledge, sent).catch(ifRefused(null))) === null) omissions.add(sent);
  }
  const archive = mailbox.folders('archive');
  const discarded = archive.length > 0 ? new Set<string>() : await findMirrors(mailbox, stores);
  const kept =
    archive.length > 0 ? archive : mailbox.folders('watched', 'ordinary').filter((folder) => !isMirror(folder));
  const { goodFolders = [], spamFolders = [] } = mailbox.account;
  const among = (paths: string[]): StoredFolder[] =>
    mailbox.folders('ignored').filter(({ path }) => paths.includes(path) && path !== mailbox.trash?.path);
  const ham = dropLabelledOut(
    mailbox,
    stores,
    await newest(mailbox, [...kept, ...among(goodFolders)], trainingLimit, omissions),
  );
  spam.push(...(await newest(mailbox, among(spamFolders), trainingLimit - spam.length, omissions)));
  noteDates(accounts, name, [...ham, ...spam]);
  progress.total = ham.length + spam.length;
  // Ham goes first, because Junk from a sender of ham is no lesson.
  const forReview = await learn(mailbox, stores, knowledge, [...ham, ...spam], discarded, progress, omissions);
  lessons.prune();
  await keeper.rebuild();
  if (junk && (await takeSecondLook(stores, knowledge, junk))) await keeper.rebuild();
  const judge = await Judge.of(knowledge);
  ledger.transaction(() => {
    for (const assessment of forReview.map((message) => judge.assess(message, name))) {
      if (junk) describeScored(tracks, junk, assessment);
      if (assessment.looksLegitimate) tracks.setDoubt(assessment.message.identity, name, 'junked');
    }
    const why = `Learned from ${lessons.identities('account', name).length} of the ${progress.total} messages read in your folders and Junk.`;
    history.add({ kind: 'training', account: name, why }, Date.now());
    const leftOut = omissions.describe();
    const gotNoHam =
      kept.some((folder) => folder.role !== 'ordinary' && omissions.includes(folder)) &&
      kept.every(({ id }) => stores.places.uids(id).size === 0);
    const next = gotNoHam ? ' It got no good mail, so Junco tries again when it next connects.' : '';
    if (leftOut) history.add({ kind: 'warning', account: name, why: leftOut + next }, Date.now());
    accounts.update(name, gotNoHam ? { problem: leftOut + next } : { trained: true });
  });
}

/** Gmail's All Mail also shows the mail of labels that the person counts as spam or as neither. */
function dropLabelledOut({ account }: Mailbox, stores: Stores, candidates: Candidate[]): Candidate[] {
  const { ledger, places } = stores;
  const barred = [...(account.spamFolders ?? []), ...(account.ignoredFolders ?? [])];
  const isOut = ({ labels }: Candidate): boolean => barred.some((path) => labels.has(path));
  ledger.transaction(() => {
    for (const [{ id }, out] of groupBy(candidates.filter(isOut), ({ folder }) => folder)) {
      const identities = places.identities(id);
      for (const { uid } of out) {
        dropImplicitLesson(stores, identities.get(uid) ?? '', 'ham');
        places.remove(id, uid);
      }
    }
  });
  return candidates.filter((candidate) => !isOut(candidate));
}

/** Reading the ham can take minutes, and a message that is rescued meanwhile must be known to come from Junk. */
async function noteJunk(mailbox: Mailbox, { ledger, places, tracks }: Stores, candidates: Candidate[]): Promise<void> {
  const { name, junk } = mailbox;
  if (!junk) return;
  const done = places.uids(junk.id);
  const uids = uidsOf(candidates).filter((uid) => !done.has(uid));
  const identities = await fetchIdentities(await mailbox.connectionTo(junk), junk, uids);
  const track = { ...newTrack('junk', Date.now()), settled: true };
  ledger.transaction(() => {
    for (const identity of identities.values()) if (!tracks.find(identity, name)) tracks.put(identity, name, track);
  });
}

/** Leaves for review the mail in Junk that was no spam lesson after all. Says whether there was any. */
async function takeSecondLook(
  { ledger, lessons, places, tracks }: Stores,
  { keeper }: Knowledge,
  junk: StoredFolder,
): Promise<boolean> {
  const model = await keeper.current();
  return ledger.transaction(() => {
    const legitimate = withdrawLegitimate(lessons, model, [...places.identities(junk.id).values()]);
    for (const { identity, value } of legitimate) tracks.noteLegitimate(identity, junk.account, value);
    return legitimate.length > 0;
  });
}

async function newest(
  mailbox: Mailbox,
  folders: StoredFolder[],
  limit: number,
  omissions: Omissions,
): Promise<Candidate[]> {
  let candidates: Candidate[] = [];
  for (const folder of limit > 0 ? folders : []) {
    const listed = await listNewest(await mailbox.connectionTo(folder), folder, limit).catch(ifRefused(null));
    omissions.add(folder, listed?.refused.filter((uid) => uid < folder.indexedBelow).length);
    if (!listed || (await holdsStubs(mailbox, folder, listed.summaries))) continue;
    const { summaries } = listed;
    // Mail that came after the account was added is left for the agent to judge.
    const usable = summaries.filter((summary) => summary.uid < folder.indexedBelow && isReceived(summary, folder));
    candidates = [...candidates, ...usable.map((summary) => ({ ...summary, folder }))]
      .sort((a, b) => b.date - a.date || b.uid - a.uid)
      .slice(0, limit);
  }
  let bytes = 0;
  return candidates.filter(({ size }) => {
    bytes += Math.min(size, BYTES_A_MESSAGE);
    return bytes <= BYTE_BUDGET;
  });
}

/** Stubs teach nothing, but a calendar's would take the places of real mail. */
async function holdsStubs(mailbox: Mailbox, folder: StoredFolder, summaries: Summary[]): Promise<boolean> {
  if (folder.role !== 'ordinary') return false;
  for await (const { fetched } of readMail(mailbox, folder, summaries.slice(-STUB_SAMPLE), 'headers')) {
    return fetched.length > 0 && fetched.every(({ message }) => message && isStub(message.envelope));
  }
  return false;
}

/** Returns the mail that the policy leaves for review. `discarded` is known to lie in Junk or Trash. */
async function learn(
  mailbox: Mailbox,
  stores: Stores,
  knowledge: Knowledge,
  candidates: Candidate[],
  discarded: Set<string>,
  progress: Progress,
  omissions: Omissions,
): Promise<Message[]> {
  const forReview: Message[] = [];
  const { name: account } = mailbox;
  const { ledger, places, tracks, history } = stores;
  const owner = ownerOf(knowledge);
  const standingOf = senderStandings(knowledge);
  const othersAreWatched = mailbox.watcher !== null && knowledge.settings.data.accounts.length > 1;
  const read = async (raws: Uint8Array[]): Promise<Reading[]> => {
    const readings: Reading[] = [];
    for await (const slice of inSlices(raws, othersAreWatched)) readings.push(...(await mailbox.readers.read(slice)));
    return readings;
  };
  for (const [folder, all] of groupBy(candidates, (candidate) => candidate.folder)) {
    const chosenAsSpam = folder.role === 'ignored' && mailbox.account.spamFolders?.includes(folder.path) === true;
    const inJunk = folder.role === 'junk' || chosenAsSpam;
    const done = places.uids(folder.id);
    const left = all.filter(({ uid }) => !done.has(uid));
    progress.done += all.length - left.length;
    for await (const { asked, fetched } of readMail(mailbox, folder, left, BYTES_A_MESSAGE, read)) {
      const track = { ...newTrack(inJunk ? 'junk' : 'kept', Date.now()), settled: true };
      for await (const slice of inSlices(fetched, othersAreWatched)) {
        ledger.transaction(() => {
          for (const { uid, identity, message, date } of slice) {
            const known = tracks.find(identity, account);
            places.add({ folderId: folder.id, uid, identity });
            if (!known) tracks.put(identity, account, track);
            if (!message) continue;
            const { envelope } = message;
            tracks.describe(identity, account, envelope, null, null);
            const isOwn = envelope.messageId !== null && owner.hasSent(envelope.messageId);
            if (chosenAsSpam) dropImplicitLesson(stores, identity, 'ham');
            const outcome = decideTraining({
              inJunk,
              chosenAsSpam,
              belongsElsewhere: known?.side === 'junk' || discarded.has(identity) || isOwn,
              movedByJunco: inJunk && history.movedFrom(identity) !== null,
              senderTrusted: inJunk && standingOf(envelope) !== 'stranger',
            });
            if (outcome === 'review') forReview.push(message);
            else if (outcome !== 'nothing') {
              teach(stores, message, owner, { label: outcome, origin: 'training', account, date, why: '' });
            }
          }
        });
      }
      omissions.add(folder, (await findWithheld(mailbox, folder, { asked, fetched })).length);
      progress.done += asked.length;
    }
  }
  return forReview;
}
