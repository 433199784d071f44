import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import type { Heading, Replies, Tracked, TuningMessage } from '../../../shared/replies.ts';
import { isExplicit, type Label } from '../../../shared/verdict.ts';
import { type HeldOut, wouldMove } from '../../classify/calibration.ts';
import { hashText } from '../../classify/hash.ts';
import { previewed } from '../../classify/previewed.ts';
import { toScore } from '../../classify/score.ts';
import { chunks, groupBy } from '../../collections.ts';
import { Judge } from '../../learning/judge.ts';
import { identitiesLearnedAs } from '../../store/insights.ts';
import { toLesson } from '../../store/lessons.ts';
import type { Whole } from '../../sync/fetch-mail.ts';
import type { Context } from '../context.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { teach } from './buttons.ts';
import type { Operation } from './operation.ts';

const SETTLED_AT_ONCE = 10;
const MOST_TUNING_MESSAGES = 100;
const GONE = 'That message has been moved or deleted since.';

async function fetchTracked(
  { identity, account }: Tracked,
  { places }: Pick<Context, 'places'>,
  sessions: SessionRegistry,
): Promise<Whole | null> {
  const { fetchKnown } = await import('../../sync/fetch-mail.ts');
  return (await sessions.of(account)).run((mailbox) => fetchKnown(mailbox, places, identity));
}

export const reviewMessage: Operation<'reviewMessage'> = async ({ identity, account }, context, sessions) => {
  const { plainView, senderNameOf } = await import('../../mail/plain-view.ts');
  const found = await fetchTracked({ identity, account }, context, sessions);
  if (!found) throw new JuncoError(GONE);
  const message = await context.attachments.complete(found.message, found.raw);
  const judge = await Judge.of(context);
  const assessment = judge.assess(message, account, { doubtFolder: true });
  const { sender, subject, summary, cautions, reasons, fields } = judge.explain(assessment, identity);
  return {
    identity,
    account,
    sender,
    senderName: senderNameOf(found.raw),
    subject,
    date: message.envelope.date,
    ...(await plainView(found.raw)),
    summary,
    cautions,
    reasons,
    fields,
  };
};

export const reviewHeadings: Operation<'reviewHeadings'> = async ({ items }, { places }, sessions) => {
  const { fetchHeadings } = await import('../../sync/headings.ts');
  const ofAccount = async ([account, some]: [string, Tracked[]]): Promise<Heading[]> => {
    const session = await sessions.of(account);
    if (sessions.running && !session.isConnected) return [];
    const identities = some.map(({ identity }) => identity);
    return session.run((mailbox) => fetchHeadings(mailbox, places, identities));
  };
  return (await Promise.all([...groupBy(items, ({ account }) => account)].map(ofAccount))).flat();
};

/** A failure skips the rest of that account, and the reply can still undo what was done. */
export const settleRest: Operation<'settleRest'> = async ({ items }, context, sessions) => {
  const batch = randomUUID();
  const outcome: Omit<Replies['settleRest'], 'undoIds'> = { settled: 0, moved: 0, skipped: [] };
  const isAnsweredHam = ({ identity }: Tracked): boolean => {
    const lesson = context.lessons.find(identity);
    return lesson?.label === 'ham' && isExplicit(lesson.origin);
  };
  for (const [, ofAccount] of groupBy(items, ({ account }) => account)) {
    const open = new Set(ofAccount);
    const skip = (message: Tracked, why: string): void => {
      open.delete(message);
      outcome.skipped.push({ ...message, why });
    };
    try {
      for (const some of chunks(ofAccount, SETTLED_AT_ONCE)) {
        const raws = [];
        for (const message of some) {
          const found = await fetchTracked(message, context, sessions);
          if (!found) skip(message, GONE);
          else if (isAnsweredHam(message)) skip(message, 'You have said that it is not spam.');
          else raws.push({ source: message.identity, raw: new Uint8Array(found.raw) });
        }
        const { taught } = await teach({ label: 'spam', messages: raws, move: true, batch }, context, sessions);
        outcome.settled += taught.length;
        outcome.moved += taught.filter(({ moved }) => moved).length;
        for (const message of some) open.delete(message);
      }
    } catch (error) {
      if (!(error instanceof JuncoError)) throw error;
      for (const message of open) skip(message, error.message);
    }
  }
  return { ...outcome, undoIds: context.history.idsOf(batch) };
};

export const tuningMessages: Operation<'tuningMessages'> = async ({ account = null, caution }, context) => {
  const calibration = (await context.keeper.current()).calibration(account, caution);
  const { ham, spam } = previewed(calibration);
  const describe = (label: Label, worstFirst: HeldOut[]): TuningMessage[] => {
    if (worstFirst.length === 0) return [];
    const identities = new Map(identitiesLearnedAs(context.ledger, label).map((each) => [hashText(each), each]));
    return worstFirst.slice(0, MOST_TUNING_MESSAGES).flatMap(({ key, value }) => {
      const row = context.lessons.find(identities.get(key) ?? '');
      if (!row) return [];
      const { identity, date, sender } = row;
      return { identity, date, sender: sender ?? '', subject: toLesson(row).document.subject, score: toScore(value) };
    });
  };
  const moved = ham.filter((each) => wouldMove(each, calibration)).sort((a, b) => b.value - a.value);
  const missed = spam.filter((each) => !wouldMove(each, calibration)).sort((a, b) => a.value - b.value);
  return { hamMoved: describe('ham', moved), spamMissed: describe('spam', missed) };
};
