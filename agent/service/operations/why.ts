import { accountNamed } from '../../../shared/names.ts';
import { JuncoError } from '../../../shared/errors.ts';
import type { Explained } from '../../../shared/replies.ts';
import { toScore } from '../../classify/score.ts';
import { groupBy } from '../../collections.ts';
import { Judge } from '../../learning/judge.ts';
import { describeFate } from '../../policy/fate.ts';
import { toEntry } from '../../store/history.ts';
import { findSightings, type Sighting } from '../../store/sightings.ts';
import { oneByOne } from '../../sync/deliveries-first.ts';
import type { Context } from '../context.ts';
import type { SessionRegistry } from '../session-registry.ts';
import type { Operation } from './operation.ts';

const ENTRIES_SHOWN = 10;

function recount(sighting: Sighting, { tracks, places, lessons, history }: Context): Explained {
  const { identity, account } = sighting;
  const track = account === null ? null : tracks.find(identity, account);
  const onItsSide = track
    ? places.of(identity, track.account).filter(({ role }) => (role === 'junk') === (track.side === 'junk'))
    : [];
  const place = onItsSide.find(({ role }) => role !== 'archive') ?? onItsSide[0];
  const lesson = lessons.find(identity);
  return {
    ...sighting,
    folder: (place && places.folder(place.folderId)?.path) ?? null,
    fate: describeFate(track, tracks.isMarked(identity, 'rescued')),
    score: track && track.value !== null ? toScore(track.value) : null,
    label: lesson?.label ?? null,
    origin: lesson?.origin ?? null,
    history: history
      .about(identity, ENTRIES_SHOWN)
      .filter((entry) => entry.account === null || entry.account === account)
      .map(toEntry),
    now: null,
    problem: null,
  };
}

/** Reasons are stored only for moves, so each message is read from the server again. */
async function judgeAgain(
  account: string,
  messages: Explained[],
  context: Context,
  sessions: SessionRegistry,
): Promise<void> {
  const { fetchKnown } = await import('../../sync/fetch-mail.ts');
  const session = await sessions.of(account);
  if (sessions.running && !session.isConnected) throw new JuncoError(`${account} is not connected.`);
  for (const explained of messages) {
    const found = await session.run((mailbox) => fetchKnown(mailbox, context.places, explained.identity));
    if (!found) {
      explained.problem = 'It has been moved or deleted since.';
      continue;
    }
    const message = await context.attachments.complete(found.message, found.raw);
    const judge = await Judge.of(context, { patient: true });
    const { score, verdict, summary, cautions, reasons } = judge.explain(judge.assess(message, account), '');
    explained.now = { score, verdict, summary, cautions, reasons, ...judge.thresholds(account) };
  }
}

export const why: Operation<'why'> = async (request, context, sessions) => {
  const text = request.text.trim();
  if (!text) throw new JuncoError("Give part of the sender's address or of the subject.");
  const account =
    request.account === undefined ? undefined : accountNamed(context.settings.data.accounts, request.account).name;
  const { total, sightings } = await findSightings(context.ledger, { text, account, limit: request.limit }, (ranges) =>
    oneByOne(ranges, sessions.running),
  );
  const messages = sightings.map((sighting) => recount(sighting, context));
  for (const [name, some] of groupBy(messages, (message) => message.account)) {
    if (name === null) continue;
    try {
      await judgeAgain(name, some, context, sessions);
    } catch (error) {
      if (!(error instanceof JuncoError)) throw error;
      for (const message of some.filter(({ now }) => !now))
        message.problem ??= `It could not be read again: ${error.message}`;
    }
  }
  return { total, messages };
};
