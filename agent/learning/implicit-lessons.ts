import { groupBy } from '../collections.ts';
import { ifRefused } from '../imap/failure.ts';
import { uidsOf } from '../imap/uid-set.ts';
import { isValued } from '../policy/flags.ts';
import { isMirror } from '../policy/folders.ts';
import { decideImplicit } from '../policy/implicit.ts';
import { shownVerdict } from '../policy/verdict.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { StoredTrack } from '../store/tracks.ts';
import { readMail } from '../sync/fetch-mail.ts';
import type { Mailbox } from '../sync/mailbox.ts';
import { describeScored, Judge, type Knowledge, senderStandings } from './judge.ts';
import { teach } from './teaching.ts';

/** Learns from mail that the person has answered, flagged, or left where it is. */
export async function learnImplicitly(mailbox: Mailbox, stores: Stores, knowledge: Knowledge): Promise<void> {
  const { places, tracks } = stores;
  const resting = tracks
    .unsettled(mailbox.name)
    .flatMap((track) => places.of(track.identity, mailbox.name).map((place) => ({ ...place, track })))
    .filter(({ role, track }) => (role === 'junk') === (track.side === 'junk'));
  const byFolder = groupBy(resting, ({ folderId }) => folderId);
  for (const folder of mailbox.folders('watched', 'ordinary', 'archive', 'junk')) {
    const here = byFolder.get(folder.id);
    if (!here || isMirror(folder)) continue;
    const tracksByUid = new Map(here.map(({ uid, track }) => [uid, track]));
    // A folder that the server refuses waits for the next run; the pass warns of it.
    await learnIn(mailbox, stores, knowledge, folder, tracksByUid).catch(ifRefused(undefined));
  }
  knowledge.keeper.notice();
}

async function learnIn(
  mailbox: Mailbox,
  stores: Stores,
  knowledge: Knowledge,
  folder: StoredFolder,
  resting: Map<number, StoredTrack>,
): Promise<void> {
  const { name: account } = mailbox;
  const { ledger, tracks, places } = stores;
  const now = Date.now();
  const present = await mailbox.listNow(folder, [...resting.keys()]);
  const presentUids = new Set(uidsOf(present));
  // A departure from Junk is for the pass to notice.
  const gone = folder.role === 'junk' ? [] : [...resting.keys()].filter((uid) => !presentUids.has(uid));
  ledger.transaction(() => gone.forEach((uid) => places.remove(folder.id, uid)));

  const ripe = present.filter(({ uid, flags }) => {
    const track = resting.get(uid);
    return track && decideImplicit({ track, flags, verdict: track.verdict, sender: 'stranger' }, now) !== 'wait';
  });
  const standingOf = senderStandings(knowledge);
  for await (const { fetched } of readMail(mailbox, folder, ripe)) {
    const judge = await Judge.of(knowledge);
    ledger.transaction(() => {
      for (const { uid, identity, message, flags, date } of fetched) {
        const track = resting.get(uid);
        if (!track) continue;
        let outcome: ReturnType<typeof decideImplicit> = 'nothing';
        if (message) {
          const assessment = judge.assess(message, account);
          const verdict = track.verdict ?? shownVerdict(folder.role === 'junk', assessment);
          describeScored(tracks, folder, assessment);
          const isBlockedInJunk = assessment.blockedBy !== null && folder.role === 'junk';
          if (!isBlockedInJunk)
            outcome = decideImplicit({ track, flags, verdict, sender: standingOf(message.envelope) }, now);
        }
        if (outcome === 'wait') continue;
        tracks.settle(identity, account);
        if (outcome === 'nothing' || !message) continue;
        const kept = isValued(flags) ? 'You answered or flagged it.' : 'You kept it for a week.';
        const [origin, why] =
          outcome === 'ham'
            ? (['kept', kept] as const)
            : (['provider', `It came to ${folder.path}, and you left it there for a week.`] as const);
        const taught = teach(stores, message, judge.owner, { label: outcome, origin, account, date, why });
        if (taught && message.hasUnreadAttachments)
          stores.deferred.add(account, { identity, freshIn: null, maybeRescued: false });
      }
    });
  }
}
