import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { JuncoError } from '../../../shared/errors.ts';
import type { Inspection, Taught } from '../../../shared/replies.ts';
import { SECOND } from '../../../shared/time.ts';
import type { Label } from '../../../shared/verdict.ts';
import { groupBy } from '../../collections.ts';
import type { Message } from '../../mail/document.ts';
import { toEntry } from '../../store/history.ts';
import type { Context } from '../context.ts';
import { Judge } from '../../learning/judge.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { about, teach as teachOne } from '../../learning/teaching.ts';
import { read } from './messages.ts';
import type { Operation } from './operation.ts';

const ENTRIES_SHOWN = 10;
const LONGEST_LOOK = SECOND;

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
  const identities = readable.map(({ message }) => message.identity);
  const caught = move ? await takeInUnseen(identities, context, sessions) : [];
  const taught = await press(label, readable, { move, batch }, context, sessions);
  for (const lesson of taught) lesson.moved ||= label === 'spam' && caught.includes(lesson.identity);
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

/**
 * A mail client can hear of a message before the agent does, and only a move that the agent makes can be undone.
 * Returns the messages that went to Junk on being taken in.
 */
async function takeInUnseen(
  identities: string[],
  { tracks }: Pick<Context, 'tracks'>,
  sessions: SessionRegistry,
): Promise<string[]> {
  const unseen = identities.filter((identity) => tracks.of(identity).length === 0);
  if (unseen.length === 0 || !sessions.running) return [];
  const looks = (await sessions.all()).map((session) => session.lookAtInbox());
  await Promise.race([Promise.all(looks), sleep(LONGEST_LOOK, null, { ref: false })]);
  return unseen.filter((identity) => tracks.of(identity).some(({ side }) => side === 'junk'));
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
  const now = Date.now();
  const cases = messages.map(({ source, message }) => {
    const [track] = tracks.of(message.identity);
    const account = track?.account ?? null;
    const confirms = track?.side === (label === 'spam' ? 'junk' : 'kept');
    return { source, message, account, confirms, before: before.assess(message, account).score };
  });
  ledger.transaction(() => {
    for (const { message, account, confirms } of cases) {
      teachOne(context, message, before.owner, {
        label,
        origin: 'button',
        account,
        date: Math.min(message.envelope.date ?? now, now),
        why: label === 'spam' ? 'You marked it as spam.' : 'You marked it as not spam.',
        batch,
        confirms,
        isSenderListed: before.isSenderListed(message.envelope.sender),
      });
    }
  });
  keeper.notice();

  const moved = new Set<string>();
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
