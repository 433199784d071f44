import { JuncoError, messageOf } from '../../shared/errors.ts';
import { Queue } from '../../shared/queue.ts';
import { call } from '../lib/agent.ts';
import { announceChange } from '../lib/changes.ts';
import { type Action, type Deed, onDeedRequested, postReceipt, type Receipt } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { pause } from '../lib/pause.ts';
import { LinkError } from '../lib/transport.ts';
import { rememberMoves } from '../lib/client-moves.ts';
import { awaitLessons, type Drag, dragOf } from './drags.ts';
import { dropKept, keep, keptActions, overruleKept } from './kept.ts';
import { listSenders } from './list-senders.ts';
import { find, type Reference, referTo } from '../lib/references.ts';
import { type Found, hasMoved, lessonReceipt, teach } from './teach.ts';
import { undo } from './undo.ts';

// Every way of teaching comes through here, one deed at a time, and ends in a receipt.

const RETRY_MS = 2000;

const turns = new Queue();
/** When the person last did something that gave a receipt. */
let lastDeedAt = 0;

/** The pages say when the agent is out of reach, so that is no error here. */
export function report(error: unknown): void {
  if (!(error instanceof LinkError)) console.error(error);
}

export const failure = (error: unknown): Receipt => ({
  tone: 'unsure',
  title: t('panelFailed'),
  note: messageOf(error),
});

/** For when no panel may be open. */
export async function notifyOfTrouble({ tone, title, note }: Receipt): Promise<void> {
  if (tone !== 'unsure') return;
  const notice = { title, message: note ?? t('deedKeptAdvice'), iconUrl: 'icons/junco.svg' };
  await messenger.notifications.create('deed', { type: 'basic', ...notice });
}

async function carryOut(action: Action, references: Reference[], { mayRetry = true } = {}): Promise<Receipt> {
  const found: Found[] = [];
  const missing: Reference[] = [];
  for (const was of references) {
    const now = await find(was);
    if (now) found.push({ was, now });
    else missing.push(was);
  }
  const ids = found.map(({ now }) => now.id);
  try {
    return await (action === 'allow' || action === 'block' ? listSenders(ids, action) : teach(found, missing, action));
  } catch (error) {
    // Thunderbird fails to find or read a message that it is moving.
    const mayBeMoving = !(error instanceof JuncoError) || missing.length > 0 || found.some(hasMoved);
    if (error instanceof LinkError || !mayBeMoving || !mayRetry) throw error;
    await pause(RETRY_MS);
    return carryOut(action, references, { mayRetry: false });
  }
}

/** Throws a LinkError, and leaves the rest waiting, if the agent is out of reach. */
async function carryOutKept(): Promise<void> {
  for (const { id, action, messages } of await keptActions()) {
    await call('status', {});
    const receipt = await carryOut(action, messages).catch((error) => {
      if (error instanceof LinkError) throw error;
      return failure(error);
    });
    await dropKept(id);
    await postReceipt(receipt);
    announceChange();
    await notifyOfTrouble(receipt);
  }
}

const resume = (): Promise<void> => turns.run(carryOutKept).catch(report);

function withReceipt(work: () => Promise<Receipt>): Promise<Receipt> {
  return turns.run(async () => {
    const receipt = await work().catch(failure);
    lastDeedAt = Date.now();
    await postReceipt(receipt);
    announceChange();
    return receipt;
  });
}

async function carryOutOrKeep(action: Action, messages: Reference[]): Promise<Receipt> {
  await overruleKept(action, messages);
  try {
    await carryOutKept();
    return await carryOut(action, messages);
  } catch (error) {
    if (!(error instanceof LinkError) || error.state === 'unpaired') throw error;
    return {
      tone: 'unsure',
      title: t('deedKept'),
      about: messages.length === 1 ? messages[0]?.subject : t('deedMessages', messages.length),
      undo: { kind: 'kept', id: await keep(action, messages) },
    };
  }
}

export function actOn(
  action: Action,
  messages: messenger.messages.MessageHeader[],
  ready?: Promise<void>,
): Promise<Receipt> {
  return withReceipt(async () => {
    await ready;
    return carryOutOrKeep(action, messages.map(referTo));
  });
}

async function handle(deed: Deed): Promise<void> {
  if (deed.kind === 'resume') return resume();
  await withReceipt(async () => {
    if (deed.kind === 'undo') return { ...(await undo(deed.what)), about: deed.about };
    const messages = await Promise.all(deed.messageIds.map((id) => messenger.messages.get(id)));
    return carryOutOrKeep(deed.action, messages.map(referTo));
  });
}

async function follow(drag: Drag | null): Promise<void> {
  if (!drag) return;
  const sources = ({ from }: { from: Reference }): Reference => from;
  await turns.run(() => overruleKept(drag.label, drag.messages.map(sources)));
  const { undoIds, moves } = await awaitLessons(drag);
  if (moves.length === 0) return;
  await turns.run(() => rememberMoves(undoIds, moves));
  const taught = moves.map(sources);
  // Otherwise Undo would change its meaning under the pointer.
  if (lastDeedAt <= drag.at) await postReceipt(lessonReceipt(drag.label, taught, taught, undoIds));
  announceChange();
}

export function listenForDeeds(): void {
  onDeedRequested(handle);
  messenger.alarms.onAlarm.addListener(() => void resume());
  messenger.messages.onMoved.addListener(
    (originals, moved) => void dragOf(originals, moved).then(follow).catch(report),
  );
}
