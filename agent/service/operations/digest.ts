import { JuncoError } from '../../../shared/errors.ts';
import type { Digest } from '../../../shared/replies.ts';
import { WEEK } from '../../../shared/time.ts';
import { describeDigest } from '../../notices/wording.ts';
import { mostCaught } from '../../store/caught.ts';
import { dailyActivity } from '../../store/insights.ts';
import type { Context } from '../context.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { review } from './insights.ts';
import type { Operation } from './operation.ts';
import { status } from './status.ts';

const MOST_LISTED = 5;
const MOST_CONSIDERED = 500;

function findTrouble(context: Context, sessions: SessionRegistry, since: number): Digest['trouble'] {
  const { problems, warnings, accounts } = status({}, context, sessions);
  const { digestAccount } = context.settings.data.config;
  const general = [...problems, ...warnings];
  if (digestAccount && !accounts.some(({ name }) => name === digestAccount)) {
    general.push(
      'The account for the weekly digest is gone; choose another with "junco config set digestAccount NAME".',
    );
  }
  return [
    ...general.map((text) => ({ account: null, text })),
    ...accounts.flatMap(({ name, problem, warnings: current }) => {
      const texts = new Set([...(problem ? [problem] : []), ...current, ...context.history.warningsSince(name, since)]);
      return [...texts].map((text) => ({ account: name, text }));
    }),
  ];
}

export const digest: Operation<'digest'> = async (_request, context, sessions) => {
  const until = Date.now();
  const since = until - WEEK;
  const days = dailyActivity(context.ledger, since);
  const accounts = context.settings.data.accounts.map(({ name }) => {
    const total = (column: 'caught' | 'missed' | 'rescued'): number =>
      days.reduce((sum, day) => sum + (day.account === name ? day[column] : 0), 0);
    return { name, caught: total('caught'), missed: total('missed'), rescued: total('rescued') };
  });
  const { items } = await review({ limit: MOST_CONSIDERED }, context, sessions);
  return {
    since,
    until,
    accounts,
    senders: mostCaught(context.ledger, since, MOST_LISTED),
    doubtful: items
      .filter(({ identity, account }) => (context.tracks.find(identity, account)?.since ?? 0) >= since)
      .slice(0, MOST_LISTED)
      .map(({ kind, identity, account, folder, sender, subject, score }) => ({
        kind,
        identity,
        account,
        folder,
        sender,
        subject,
        score,
      })),
    trouble: findTrouble(context, sessions, since),
  };
};

export const digestSend: Operation<'digestSend'> = async (_request, context, sessions) => {
  const { digestAccount: account } = context.settings.data.config;
  if (!account) {
    throw new JuncoError('No account is chosen for the digest; choose one with "junco config set digestAccount NAME".');
  }
  const session = await sessions.of(account);
  const { postNotice } = await import('../../notices/post.ts');
  await postNotice(session, context.ledger, describeDigest(await digest({}, context, sessions)));
  return { account };
};
