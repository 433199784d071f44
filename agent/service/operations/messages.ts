import { MESSAGE_ID } from '../../../shared/history.ts';
import { JuncoError } from '../../../shared/errors.ts';
import type { Scored, Unreadable } from '../../../shared/replies.ts';
import type { RawMessage } from '../../../shared/requests.ts';
import { normaliseAddress, withoutName } from '../../mail/address.ts';
import type { Message } from '../../mail/document.ts';
import { Queue } from '../../../shared/queue.ts';
import { type Forgettable, forget as erase } from '../../store/forget.ts';
import { lessonsStartingWith } from '../../store/sightings.ts';
import type { Context } from '../context.ts';
import { Judge, ownerOf } from '../../learning/judge.ts';
import { teachAsTold } from '../../learning/teaching.ts';
import { inSlices } from '../../sync/deliveries-first.ts';
import type { SessionRegistry } from '../session-registry.ts';
import type { Operation } from './operation.ts';

type Result = { source: string; message: Message } | Unreadable;

const bytesOf = ({ raw }: RawMessage): Uint8Array => (typeof raw === 'string' ? Buffer.from(raw, 'base64') : raw);

export async function read(
  messages: RawMessage[],
  { readers, attachments }: Pick<Context, 'readers' | 'attachments'>,
  options = { attachments: true },
): Promise<Result[]> {
  const raws = messages.map(bytesOf);
  const results: Result[] = [];
  // One at a time, so that a delivery's attachments need not wait for a whole batch.
  for (const [index, result] of (await readers.read(raws)).entries()) {
    const source = messages[index]?.source ?? '';
    if ('error' in result) results.push({ source, error: result.error });
    else
      results.push({
        source,
        message: options.attachments ? await attachments.complete(result, raws[index]!) : result,
      });
  }
  return results;
}

export const check: Operation<'check'> = async ({ messages }, context) => {
  const [results, judge] = await Promise.all([read(messages, context), Judge.of(context, { patient: true })]);
  const score = (result: Result): Scored | Unreadable => {
    if ('error' in result) return result;
    const account = context.tracks.of(result.message.identity)[0]?.account ?? null;
    return judge.explain(judge.assess(result.message, account), result.source);
  };
  // Outside a transaction, each look-up would lock the database anew.
  return context.ledger.transaction(() => results.map(score), 'DEFERRED');
};

/** Batches are read side by side but stored in order, since the first of two copies of a message is the one kept. */
const storing = new Queue();

/** Reads messages and hands them to `store` in transactions that leave room for deliveries. Gives the unreadable ones. */
export function readAndStore(
  messages: RawMessage[],
  context: Context,
  { running }: SessionRegistry,
  options: { attachments: boolean },
  store: (some: Message[]) => void,
): Promise<Unreadable[]> {
  const reading = read(messages, context, options);
  // Its failure is thrown in its turn, and is not unhandled until then.
  reading.catch(() => {});
  return storing.run(async () => {
    const results = await reading;
    const readable = results.flatMap((result) => ('error' in result ? [] : [result.message]));
    for await (const slice of inSlices(readable, running)) context.ledger.transaction(() => store(slice));
    return results.filter((result) => 'error' in result);
  });
}

export const learn: Operation<'learn'> = async ({ label, messages, batch }, context, sessions) => {
  const counts = { learned: 0, known: 0 };
  const unreadable = await readAndStore(messages, context, sessions, { attachments: true }, (some) => {
    const owner = ownerOf(context);
    for (const message of some)
      counts[teachAsTold(context, message, owner, { label, account: null, batch }) ? 'learned' : 'known']++;
  });
  context.ledger.transaction(() => context.lessons.prune());
  context.keeper.notice();
  return { ...counts, unreadable };
};

/** An id that names no lesson is returned as it is. */
export function identityInFull(id: string, { ledger }: Pick<Context, 'ledger'>): string {
  const [identity = id, another] = MESSAGE_ID.test(id) ? lessonsStartingWith(ledger, id.toLowerCase()) : [];
  if (another) throw new JuncoError(`Several lessons have the id ${id}; "junco why ${id} --json" shows them in full.`);
  return identity;
}

export const forget: Operation<'forget'> = async (request, context) => {
  let what: Forgettable;
  if ('all' in request) what = request;
  else if ('identities' in request) what = { identities: request.identities.map((id) => identityInFull(id, context)) };
  else if ('sender' in request) {
    const sender = normaliseAddress(withoutName(request.sender));
    if (!sender) throw new JuncoError(`${request.sender} is not an address; give one like name@example.org.`);
    what = { sender };
  } else {
    const identity = context.history.find(request.historyId)?.identity;
    if (!identity)
      throw new JuncoError(`History has no message under the id ${request.historyId}; see "junco history".`);
    what = { identities: [identity] };
  }
  const forgotten = erase(context, what);
  if (forgotten > 0) await context.keeper.purge();
  return { forgotten };
};
