import type { ListedScore, ReviewItem } from '../../../shared/replies.ts';
import { DAY } from '../../../shared/time.ts';
import { isExplicit, MOST_QUESTIONS } from '../../../shared/verdict.ts';
import { type Calibration, type HeldOut, wouldMove } from '../../classify/calibration.ts';
import { closeCallsEnd, isCloseCall } from '../../policy/close-call.ts';
import { previewed } from '../../classify/previewed.ts';
import { toScore } from '../../classify/score.ts';
import {
  accountsTracked,
  dailyActivity,
  describeWaiting,
  type Unreviewed,
  unconfirmed,
  unreviewed,
  type Waiting,
} from '../../store/insights.ts';
import { toLesson } from '../../store/lessons.ts';
import type { Operation } from './operation.ts';

const CAUTION_STEPS = [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05];

export const scores: Operation<'scores'> = async ({ messageIds }, { keeper, tracks, lessons, settings }) => {
  const model = await keeper.current();
  return messageIds.flatMap((messageId) =>
    tracks.withMessageId(`<${messageId}>`).flatMap(({ identity, account, sender, value, verdict }): ListedScore[] => {
      const lesson = lessons.find(identity);
      const known = { messageId, sender: sender ?? '' };
      if (!lesson) return value === null || !verdict ? [] : [{ ...known, score: toScore(value), verdict }];
      const { score, verdict: judged } = model.judge(toLesson(lesson).document, account, settings.data.config.caution);
      return [{ ...known, score, verdict: isExplicit(lesson.origin) ? lesson.label : judged }];
    }),
  );
};

export const review: Operation<'review'> = async ({ limit, all = false }, { keeper, ledger, settings }) => {
  const model = await keeper.current();
  const questioned = unconfirmed(ledger, model.suspects).slice(0, MOST_QUESTIONS);
  const calibrationOf = (account: string): Calibration => model.calibration(account, settings.data.config.caution);
  const ends = (all ? [] : accountsTracked(ledger)).map((account) => closeCallsEnd(calibrationOf(account)));
  const listed = unreviewed(ledger, all ? Number.MAX_VALUE : Math.max(0, ...ends)).filter(
    (row) => all || isCloseCall(row, calibrationOf(row.account)),
  );
  const rank = ({ value, account, doubt }: Waiting | Unreviewed): number => {
    if (doubt === 'junked') return toScore(value) - 100;
    if (doubt === 'learned') return -toScore(value);
    return Math.abs(value - calibrationOf(account).threshold);
  };
  const waiting = [...questioned, ...listed.sort((a, b) => a.row - b.row)]
    .map((mail) => ({ mail, rank: rank(mail) }))
    .sort((a, b) => a.rank - b.rank);
  const shown = waiting.slice(0, limit).map(({ mail }) => ('row' in mail ? describeWaiting(ledger, mail) : mail));
  const items = shown.map(
    ({ doubt: kind, identity, account, folder, firstSeen, sender, subject, value }): ReviewItem => ({
      kind,
      identity,
      account,
      folder,
      at: firstSeen,
      sender: sender ?? '',
      subject: subject ?? '',
      score: toScore(value),
    }),
  );
  return { total: waiting.length, items };
};

export const expectedCatch: Operation<'expectedCatch'> = async ({ since }, { keeper, history }) => {
  await keeper.rebuildIfDue();
  return { change: history.lastAboutModel(since)?.why ?? null };
};

export const activity: Operation<'activity'> = ({ days }, { ledger }) =>
  dailyActivity(ledger, new Date(Date.now() - (days - 1) * DAY).setHours(0, 0, 0, 0));

export const tuning: Operation<'tuning'> = async ({ account = null }, { keeper, settings }) => {
  const model = await keeper.current();
  const { caution: current } = settings.data.config;
  const { ham, spam } = previewed(model.calibration(account, current));
  const steps = [...new Set([...CAUTION_STEPS, current])]
    .sort((a, b) => a - b)
    .map((caution) => {
      const calibration = model.calibration(account, caution);
      const { threshold, unsureFrom } = calibration;
      const above = (values: HeldOut[]): number => values.filter((value) => wouldMove(value, calibration)).length;
      return {
        caution,
        threshold: toScore(threshold),
        unsureFrom: toScore(unsureFrom),
        hamMoved: above(ham),
        spamCaught: above(spam),
      };
    });
  const scoresOf = (values: HeldOut[]): number[] => values.map(({ value }) => toScore(value));
  return { ham: scoresOf(ham), spam: scoresOf(spam), steps };
};
