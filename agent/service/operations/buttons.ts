import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import type { Inspection, Taught } from '../../../shared/replies.ts';
import type { Label } from '../../../shared/verdict.ts';
import { groupBy } from '../../collections.ts';
import type { Message } from '../../mail/document.ts';
import { toEntry } from '../../store/history.ts';
import type { Context } from '../context.ts';
import { Judge } from '../../learning/judge.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { about, dateOf, type Teaching, teach as teachOne } from '../../learning/teaching.ts';
import { lookNow } from './look-now.ts';
import { read } from './messages.ts';
import type { Operation } from './operation.ts';

const ENTRIES_SHOWN = 10;

export const inspect: Operation<'inspect'> = async (request, context) => {
  const { tracks, lessons, history } = context;
  const [[result], judge] = await Promise.all([read(request.messages, context), Judge.of(context)]);
  if (!result || 'error' in result) throw new JuncoError(result?.error ?? 'Give one message.');
  const { identity } = result.message;
  const [track] = tracks.of(identity);
  const account = track?.account ?? null;
  const assessment = judge.assess(result.message, account);
  const lesson = lessons.find(identity);
  const entries = history.about(identity, ENTRIES_SHOWN);
  const undoable = entries.filter(({ kind, undoneAt }) => (kind === 'lesson' || kind === 'move') && !undoneAt);
  const inspection: Inspection = {
    ...judge.explain(assessment, result.source),
    ...judge.thresholds(account),
    account,
    firstSeen: track?.firstSeen ?? null,
    label: lesson?.label ?? null,
    origin: lesson?.origin ?? null,
    whitelistedBy: assessment.whitelistedBy,
    history: entries.map(toEntry),
    undoIds: undoable
      .filter(({ batch }, index) => index === 0 || (batch && batch === undoable[0]?.batch))
      .map(({ id }) => id),
  };
  return inspection;
};

export const teach: Operation<'teach'> = async ({ label, messages, move, batch = randomUUID() }, context, sessions) => {
  const results = await read(messages, context);
  const readable = results.filter((result) => 'message' in result);
  const taught = await press(label, readable, { move, batch }, context, sessions);
  return { taught, unreadable: results.filter((result) => 'error' in result), undoIds: context.history.idsOf(batch) };
};

export const settle: Operation<'settle'> = async ({ label, identity, account }, context, sessions) => {
  const { fetchKnown } = await import('../../sync/fetch-mail.ts');
  const found = await (await sessions.of(account)).run((mailbox) => fetchKnown(mailbox, context.places, identity));
  if (!found) throw new JuncoError('That message has been moved or deleted since, so there is nothing to settle.');
  const message = await context.attachments.complete(found.message, found.raw);
  const batch = randomUUID();
  const taught = await press(label, [{ source: identity, message }], { move: true, batch }, context, sessions);
  return { taught, unreadable: [], undoIds: context.history.idsOf(batch) };
};

/** Call inside a transaction. Mail that the agent has not seen has no account. */
function record(
  context: Context,
  judge: Judge,
  message: Message,
  press: Pick<Teaching, 'label' | 'account' | 'batch' | 'confirms'>,
): void {
  teachOne(context, message, judge.owner, {
    ...press,
    origin: 'button',
    date: dateOf(message),
    why: press.label === 'spam' ? 'You marked it as spam.' : 'You marked it as not spam.',
    isSenderListed: judge.isSenderListed(message.envelope.sender),
  });
}

/**
 * A mail client can hear of a message before the agent does, and only a move that the agent makes is in its history.
 * Taking mail in also judges it, so good mail is learned first, and its lesson completed once its place is known.
 */
async function takeInUnseen(
  unseen: Message[],
  { label, batch }: { label: Label; batch: string },
  judge: Judge,
  context: Context,
  sessions: SessionRegistry,
): Promise<void> {
  const { ledger, lessons, history, tracks } = context;
  if (unseen.length === 0 || !sessions.running) return;
  const good = label === 'ham' ? unseen : [];
  ledger.transaction(() => {
    for (const message of good) record(context, judge, message, { label, batch, account: null, confirms: true });
  });
  await lookNow(sessions);
  ledger.transaction(() => {
    for (const { identity } of good) {
      const [[track], lesson] = [tracks.of(identity), lessons.find(identity)];
      if (!lesson?.historyId || history.find(lesson.historyId)?.batch !== batch) continue;
      history.locate(lesson.historyId, track?.account ?? null, track?.side === 'kept');
      if (track && !lesson.account) lessons.put({ ...lesson, account: track.account });
    }
  });
}

/** Teaches the messages and, where Junco knows their place and may move them, puts them on the label's side. */
async function press(
  label: Label,
  messages: { source: string; message: Message }[],
  { move, batch }: { move: boolean; batch: string },
  context: Context,
  sessions: SessionRegistry,
): Promise<Taught[]> {
  const { tracks, ledger, keeper } = context;
  const before = await Judge.of(context);
  const scored = messages.map((each) => {
    const [track] = tracks.of(each.message.identity);
    return { ...each, wasUnseen: !track, before: before.assess(each.message, track?.account ?? null).score };
  });
  const unseen = scored.filter(({ wasUnseen }) => wasUnseen).map(({ message }) => message);
  if (move) await takeInUnseen(unseen, { label, batch }, before, context, sessions);
  const cases = scored.map((each) => {
    const [track] = tracks.of(each.message.identity);
    const confirms = track?.side === (label === 'spam' ? 'junk' : 'kept');
    return { ...each, account: track?.account ?? null, confirms };
  });
  ledger.transaction(() => {
    for (const { message, account, confirms } of cases)
      record(context, before, message, { label, batch, account, confirms });
  });
  keeper.notice();

  const caught = cases.filter(({ wasUnseen, confirms }) => label === 'spam' && wasUnseen && confirms);
  const moved = new Set(caught.map(({ message }) => message.identity));
  for (const [account, some] of groupBy(cases, (each) => each.account)) {
    if (!account || sessions.account(account).mode !== 'move') continue;
    const { moveAsAsked, untag } = await import('../../sync/requested-moves.ts');
    const requests = some.map(({ message }) => ({
      identity: message.identity,
      to: label === 'spam' ? ('junk' as const) : { path: context.history.movedFrom(message.identity) },
      entry: {
        kind: 'move',
        ...about(message),
        account,
        label,
        origin: 'button',
        batch,
        why: 'You asked for it.',
      } as const,
    }));
    const session = await sessions.of(account);
    // The lesson stands although the server is out of reach, and the add-on then moves the message itself.
    if (sessions.running && !session.isConnected) continue;
    const done = await session.run(async (mailbox) => {
      if (mailbox.obstacle) return [];
      await untag(
        mailbox,
        context.places,
        requests.map(({ identity }) => identity),
      );
      return move ? moveAsAsked(mailbox, context, requests) : [];
    });
    for (const identity of done) moved.add(identity);
  }

  const after = await Judge.of(context);
  return cases.map(({ source, message, account, before }) => ({
    source,
    identity: message.identity,
    before,
    after: after.assess(message, account).score,
    moved: moved.has(message.identity),
  }));
}
