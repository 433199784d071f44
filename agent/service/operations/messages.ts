import { MESSAGE_ID } from '../../../shared/history.ts';
import { JuncoError } from '../../../shared/errors.ts';
import type { Replies, Scored, Unreadable } from '../../../shared/replies.ts';
import type { RawMessage, Requests } from '../../../shared/requests.ts';
import { normaliseAddress, withoutName } from '../../mail/address.ts';
import type { Message } from '../../mail/document.ts';
import { Queue } from '../../queue.ts';
import { type Forgettable, forget as erase } from '../../store/forget.ts';
import { lessonsStartingWith } from '../../store/sightings.ts';
import type { Context } from '../context.ts';
import { Judge, ownerOf } from '../../learning/judge.ts';
import { teach } from '../../learning/teaching.ts';
import type { Operation } from './operation.ts';

type Result = { source: string; message: Message } | Unreadable;

const bytesOf = ({ raw }: RawMessage): Uint8Array => (typeof raw === 'string' ? Buffer.from(raw, 'base64') : raw);

export async function read(
  messages: RawMessage[],
  { readers, attachments }: Pick<Context, 'readers' | 'attachments'>,
): Promise<Result[]> {
  const raws = messages.map(bytesOf);
  const results: Result[] = [];
  // One at a time, so that a delivery's attachments need not wait for a whole batch.
  for (const [index, result] of (await readers.read(raws)).entries()) {
    const source = messages[index]?.source ?? '';
    if ('error' in result) results.push({ source, error: result.error });
    else results.push({ source, message: await attachments.complete(result, raws[index]!) });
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

export const learn: Operation<'learn'> = (request, context) => {
  const reading = read(request.messages, context);
  // Its failure is thrown in its turn, and is not unhandled until then.
  reading.catch(() => {});
  return storing.run(async () => store(await reading, request, context));
};

function store(results: Result[], { label, batch }: Requests['learn'], context: Context): Replies['learn'] {
  const readable = results.flatMap((result) => ('error' in result ? [] : [result.message]));
  const owner = ownerOf(context);
  const now = Date.now();
  const learned = context.ledger.transaction(() => {
    const taught = readable.filter((message) => {
      const date = Math.min(message.envelope.date ?? now, now);
      const why = 'You said so with "junco learn".';
      return teach(context, message, owner, { label, origin: 'command', account: null, date, why, batch });
    });
    context.lessons.prune();
    return taught.length;
  });
  context.keeper.notice();
  return { learned, known: readable.length - learned, unreadable: results.filter((result) => 'error' in result) };
}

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
