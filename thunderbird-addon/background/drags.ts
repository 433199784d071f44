import { SECOND } from '../../shared/time.ts';
import type { HistoryEntry } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import type { Receipt } from '../lib/deeds.ts';
import { allOf, requestsOf } from '../lib/mail.ts';
import { pause } from '../lib/pause.ts';
import { type ClientMove, placeOf } from './client-moves.ts';
import { keyOf, type Reference, referTo, sideOf } from './references.ts';
import { lessonReceipt } from './teach.ts';

// The agent learns from a drag by itself, on the server. The add-on only finds that lesson, to offer its Undo.

/** Each message has to be read to find its lesson. */
const MOST_FOLLOWED = 200;
/** The waits between looks at the history. The agent hears at once only of the inbox and Junk. */
const WAITS_MS = [500, 500, 500, 500, 1000, 1000, 2000, 4000, 5000];
/** Thunderbird can tell of a move after the server has. */
const HEAD_START = 5 * SECOND;

type List = messenger.messages.MessageList;

export interface Drag {
  label: Label;
  at: number;
  messages: { was: Reference; id: number; to: ClientMove['to'] }[];
}

/** Null unless the messages went into Junk, or out of it to anywhere but Trash. */
export async function dragOf(originals: List, moved: List): Promise<Drag | null> {
  const at = Date.now();
  const [before, after] = await Promise.all([allOf(originals), allOf(moved)]);
  const [first] = after;
  if (!first?.folder || first.folder.specialUse?.includes('trash')) return null;
  const [label, to] = [sideOf(first), placeOf(first.folder)];
  const ids = new Map(after.map((header) => [keyOf(referTo(header)), header.id]));
  const messages = before
    .filter((header) => sideOf(header) !== label)
    .map(referTo)
    .flatMap((was) => {
      const id = ids.get(keyOf(was));
      return id === undefined ? [] : [{ was, id, to }];
    });
  return messages.length > 0 ? { label, at, messages } : null;
}

async function identify({ messages }: Drag): Promise<ClientMove[]> {
  const byId = new Map(messages.map((message) => [message.id, message]));
  const moves: ClientMove[] = [];
  for await (const request of requestsOf([...byId.keys()])) {
    for (const result of await call('check', { messages: request })) {
      const { was, to } = byId.get(Number(result.source))!;
      if ('identity' in result) moves.push({ identity: result.identity, from: was, to });
    }
  }
  return moves;
}

/** Null if the agent learns nothing from the drag, as in a local folder. */
export async function awaitLessons(
  drag: Drag,
): Promise<{ receipt: Receipt; undoIds: number[]; moves: ClientMove[] } | null> {
  const { label, at, messages } = drag;
  if (messages.length > MOST_FOLLOWED) return null;
  let candidates: ClientMove[] | undefined;
  let lessons: HistoryEntry[] = [];
  for (const wait of WAITS_MS) {
    await pause(wait);
    const recent = await call('history', { kind: 'lesson', since: at - HEAD_START, limit: 2 * MOST_FOLLOWED });
    const drags = recent.filter((entry) => entry.origin === 'drag' && entry.label === label && !entry.undoneAt);
    if (drags.length === 0) continue;
    // It fails for a message that has been moved again.
    candidates ??= await identify(drag).catch(() => []);
    const identities = new Set<string | null>(candidates.map(({ identity }) => identity));
    lessons = drags.filter(({ identity }) => identities.has(identity));
    if (lessons.length >= identities.size) break;
  }
  const moves = candidates?.filter(({ identity }) => lessons.some((lesson) => lesson.identity === identity)) ?? [];
  if (moves.length === 0) return null;
  const [undoIds, taught] = [lessons.map(({ id }) => id), moves.map(({ from }) => from)];
  return { receipt: lessonReceipt(label, taught, taught, undoIds), undoIds, moves };
}
