import { groupBy } from '../../collections.ts';
import type { Operation } from './operation.ts';

export const moveBack: Operation<'moveBack'> = async ({ moves }, context, sessions) => {
  const { moveAsAsked } = await import('../../sync/requested-moves.ts');
  const requests = moves.flatMap(({ identity, side, path }) =>
    context.tracks
      .of(identity)
      .slice(0, 1)
      .map(({ account, sender, subject }) => ({
        identity,
        to: side === 'spam' ? ('junk' as const) : { path },
        entry: {
          kind: 'move',
          identity,
          account,
          sender: sender ?? '',
          subject: subject ?? '',
          label: side,
          origin: 'button',
          why: 'You undid your move.',
        } as const,
      })),
  );
  const moved: string[] = [];
  for (const [account, some] of groupBy(requests, ({ entry }) => entry.account)) {
    if (sessions.account(account).mode !== 'move') continue;
    const session = await sessions.of(account);
    if (sessions.running && !session.isConnected) continue;
    moved.push(
      ...(await session.run(async (mailbox) => (mailbox.obstacle ? [] : moveAsAsked(mailbox, context, some)))),
    );
  }
  return moved;
};
