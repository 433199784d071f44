import { readMessage } from '../../../agent/mail/read-message.ts';
import { Engine } from '../../../agent/service/engine.ts';
import { teach } from '../../../agent/learning/teaching.ts';
import { newTrack } from '../../../agent/policy/track.ts';
import { homeUnder } from '../../../agent/store/home.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { type Stores, storesOn } from '../../../agent/store/stores.ts';
import type { Message } from '../../../agent/mail/document.ts';
import { wholeCorpus } from '../../../scripts/rigs/corpus.ts';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';
import { DAY } from '../../../shared/time.ts';
import type { Label } from '../../../shared/verdict.ts';
import { openJunco } from '../../rigs/junco.ts';

export const USUAL_LESSONS = 2000;
export const MANY_LESSONS = 20_000;
/** The account that the remembered mail belongs to. It has no server. */
const ACCOUNT = 'earlier';
const REAL_MESSAGES = 4000;
/** With the many lessons, history is full. */
const TRACKS_A_LESSON = 5;
const NOBODY = { ownAddresses: new Set<string>(), hasSent: () => false };

let realMail: Promise<{ label: Label; message: Message }[]> | undefined;
const homes = new Map<number, Promise<string>>();

export const messageIdOf = (index: number) => `${index}@mail.example.org`;

/** In each round through the real mail, every tenth word gets a new ending, so that the vocabulary keeps growing. */
function altered({ identity, envelope, document }: Message, index: number): Message {
  const round = Math.floor(index / REAL_MESSAGES);
  const ending = 'q'.repeat(round);
  let words = round;
  return {
    identity: `${identity}${index}`,
    envelope: { ...envelope, messageId: `<${messageIdOf(index)}>` },
    document: { ...document, body: document.body.replace(/\w+/g, (word) => (words++ % 10 ? word : word + ending)) },
    omissions: [],
  };
}

/** What the agent records of a delivery: spam is moved to Junk, and one legitimate message in fifty is unsure. */
function remember({ tracks, history, places }: Stores, label: Label, message: Message, index: number, at: number) {
  const { identity, envelope } = message;
  const isSpam = label === 'spam';
  const track = { ...newTrack(isSpam ? 'junk' : 'kept', at), settled: true };
  tracks.put(identity, ACCOUNT, isSpam ? { ...track, placedBy: 'junco' } : track);
  tracks.describe(
    identity,
    ACCOUNT,
    envelope,
    (isSpam ? 2 : -2) + Math.sin(index),
    isSpam || index % 50 ? label : 'unsure',
  );
  if (isSpam || index % 50 === 0) tracks.setDoubt(identity, ACCOUNT, isSpam ? 'moved' : 'unsure');
  places.add({ folderId: isSpam ? 2 : 1, uid: index + 1, identity });
  if (!isSpam) return;
  const entry = { account: ACCOUNT, identity, sender: envelope.sender ?? '', subject: envelope.subject };
  history.add({ kind: 'move', ...entry, from: 'INBOX', to: 'Junk', why: 'It scored as spam.' }, at);
}

async function build(lessons: number): Promise<string> {
  const mail = await (realMail ??= Promise.all(
    wholeCorpus()
      .slice(0, REAL_MESSAGES)
      .map(async ({ label, raw }) => ({ label, message: await readMessage(raw) })),
  ));
  const folder = makeTemporaryFolder('used');
  process.once('exit', () => removeFolder(folder));
  const ledger = Ledger.open(homeUnder(folder).ledger);
  const stores = storesOn(ledger);
  const total = lessons * TRACKS_A_LESSON;
  ledger.transaction(() => {
    const empty = { uidValidity: '1', nextUid: 1, indexedBelow: 1, lastLook: 0 };
    stores.places.replaceFolders(ACCOUNT, [
      { folder: { path: 'INBOX', role: 'watched', ...empty }, formerPath: null },
      { folder: { path: 'Junk', role: 'junk', ...empty }, formerPath: null },
    ]);
    for (let index = 0; index < total; index++) {
      const { label, message: real } = mail[index % mail.length];
      const message = altered(index < lessons ? real : { ...real, document: { ...real.document, body: '' } }, index);
      const date = Math.round(Date.now() - 80 * DAY * (1 - index / total));
      remember(stores, label, message, index, date);
      if (index % 10 === 0) stores.senders.record(`friend${index}@example.org`, 'sent');
      if (index >= lessons) continue;
      const origin = label === 'spam' ? 'provider' : 'kept';
      teach(stores, message, NOBODY, { label, origin, account: ACCOUNT, date, why: 'It was left where it was.' });
    }
  });
  ledger.close();
  const engine = Engine.open(homeUnder(folder), { log: console.error });
  await engine.call('tuning', {}).finally(() => engine.close());
  return folder;
}

/** A Junco with so many lessons, its model built, and five times as many deliveries on record. */
export async function openUsedJunco(lessons: number) {
  if (!homes.has(lessons)) homes.set(lessons, build(lessons));
  return openJunco(await homes.get(lessons));
}
