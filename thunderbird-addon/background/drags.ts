import { SECOND } from '../../shared/time.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { allOf } from '../lib/mail.ts';
import { pause } from '../lib/pause.ts';
import type { ClientMove } from '../lib/client-moves.ts';
import { referTo, sideOf } from '../lib/references.ts';

// The agent learns from a drag by itself, on the server. The add-on only finds that lesson, to offer its Undo.

/** The waits between looks at the history. The agent hears at once only of the inbox and Junk. */
const WAITS_MS = [500, 500, 500, 500, 1000, 1000, 2000, 4000, 5000];
/** Thunderbird can tell of a move after the server has. */
const HEAD_START = 10 * SECOND;

type List = messenger.messages.MessageList;

export interface Drag {
  label: Label;
  at: number;
  messages: Omit<ClientMove, 'identity'>[];
}

/** Null unless the messages went into Junk, or out of it to anywhere but Trash. */
export async function dragOf(originals: List, moved: List): Promise<Drag | null> {
  const at = Date.now();
  const [before, after] = await Promise.all([allOf(originals), allOf(moved)]);
  const [first] = after;
  if (!first?.folder || first.folder.specialUse?.includes('trash')) return null;
  const [label, to] = [sideOf(first), first.folder.id];
  const messages = before.filter((header) => sideOf(header) !== label).map((header) => ({ from: referTo(header), to }));
  return messages.length > 0 ? { label, at, messages } : null;
}

export interface Learned {
  undoIds: number[];
  moves: ClientMove[];
}

/** Asks by Message-ID, since mail that Thunderbird has just moved can read as empty until its new folder is opened. */
export async function lessonsOf({ label, at, messages }: Drag): Promise<Learned> {
  if (messages.length === 0) return { undoIds: [], moves: [] };
  const byId = new Map(messages.map((message) => [message.from.headerMessageId, message]));
  const lessons = await call('dragLessons', { label, since: at - HEAD_START, messageIds: [...byId.keys()] });
  return {
    undoIds: lessons.map(({ historyId }) => historyId),
    moves: lessons.map(({ identity, messageId }) => ({ identity, isOnServer: true, ...byId.get(messageId)! })),
  };
}

/** Finds none if the agent learns nothing from the drag, as in a local folder. */
export async function awaitLessons(drag: Drag): Promise<Learned> {
  let learned: Learned = { undoIds: [], moves: [] };
  for (const wait of WAITS_MS) {
    await pause(wait);
    learned = await lessonsOf(drag);
    if (learned.moves.length >= drag.messages.length) break;
  }
  return learned;
}
