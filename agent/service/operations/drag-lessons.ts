import type { Operation } from './operation.ts';

export const dragLessons: Operation<'dragLessons'> = ({ label, since, messageIds }, { tracks, lessons, history }) =>
  messageIds.flatMap((messageId) =>
    [...new Set(tracks.withMessageId(`<${messageId}>`).map(({ identity }) => identity))].flatMap((identity) => {
      const entry = history.find(lessons.find(identity)?.historyId ?? 0);
      const isWanted = entry?.origin === 'drag' && entry.label === label && entry.at >= since;
      return isWanted ? [{ messageId, identity, historyId: entry.id }] : [];
    }),
  );
