import { expect, onTestFinished, test } from 'vitest';
import { newTrack } from '../../../agent/policy/track.ts';
import { forget } from '../../../agent/store/forget.ts';
import { HISTORY_LIMIT } from '../../../agent/store/history.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { LESSON_LIMIT } from '../../../agent/store/lessons.ts';
import { SENT_ID_LIMIT } from '../../../agent/store/senders.ts';
import { pruneStores, storesOn } from '../../../agent/store/stores.ts';
import { TRACK_DAYS, TRACK_LIMIT } from '../../../agent/store/tracks.ts';
import { DAY } from '../../../shared/time.ts';

const NOW = 1000 * DAY;

function emptyStores() {
  const ledger = Ledger.open(':memory:');
  onTestFinished(() => ledger.close());
  return storesOn(ledger);
}

/** Inserts `count` rows, in which `n` counts from 1. */
const fill = ({ ledger }, table, count, values) =>
  ledger.run(`WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < ${count})
    INSERT INTO ${table} SELECT ${values} FROM s`);

test('lessons go in order: implicit before commands before corrections, the fuller class and the oldest first', () => {
  const { lessons } = emptyStores();
  const inOrderOfGoing = [
    ['ham', 'training', 50],
    ['ham', 'kept', 60],
    ['spam', 'provider', 40],
    ['ham', 'command', 30],
    ['spam', 'command', 20],
    ['ham', 'drag', 2],
    ['spam', 'button', 1],
  ].map(([label, origin, date]) => ({ identity: `${label} ${origin}`, label, origin, date }));
  for (const lesson of inOrderOfGoing.toReversed()) {
    lessons.put({ ...lesson, account: null, sender: null, historyId: null, document: new Uint8Array(1) });
  }
  for (let gone = 0; gone <= inOrderOfGoing.length; gone++) {
    lessons.prune(inOrderOfGoing.length - gone);
    expect(inOrderOfGoing.filter(({ identity }) => lessons.find(identity))).toEqual(inOrderOfGoing.slice(gone));
  }
});

test.each([
  ['lessons', LESSON_LIMIT, 'date', "-n, n, 'ham', 'kept', NULL, n, NULL, NULL, x'00'"],
  [
    'history',
    HISTORY_LIMIT,
    'at',
    `n, n, NULL, 'move', NULL, n, '', '', ${'NULL, '.repeat(5)} '', '[]', NULL, NULL, 0`,
  ],
  ['sentIds', SENT_ID_LIMIT, 'messageId', 'n, NULL'],
  [
    'tracks',
    TRACK_LIMIT,
    'identity',
    `n, 'a', 'kept', ${NOW} + n, 0, 'server', NULL, 1, 0, 1, ${'NULL, '.repeat(5)} 0, NULL`,
  ],
])('%s keeps its newest %i rows', (table, limit, column, values) => {
  const stores = emptyStores();
  fill(stores, table, limit + 10, values);
  pruneStores(stores, NOW);
  const kept = stores.ledger.get(`SELECT count(*) count, min(${column} + 0) oldest FROM ${table}`);
  expect({ ...kept }).toEqual({ count: limit, oldest: 11 });
});

test('an old track goes with its places unless the message is still in Junk, and a rescue is never forgotten', () => {
  const stores = emptyStores();
  const { places, tracks, accounts } = stores;
  const folder = (path, role) => ({
    folder: { path, role, uidValidity: '1', nextUid: 1, indexedBelow: 1, lastLook: 0 },
    formerPath: null,
  });
  places.replaceFolders('main', [folder('INBOX', 'watched'), folder('Junk', 'junk')]);
  const [inbox, junk] = places.folders('main');
  const seen = [
    ['rescued', inbox, TRACK_DAYS + 1],
    ['recent', inbox, TRACK_DAYS - 1],
    ['junked', junk, 900],
  ];
  for (const [uid, [identity, { id }, days]] of seen.entries()) {
    tracks.put(identity, 'main', newTrack('kept', NOW - days * DAY));
    places.add({ folderId: id, uid, identity });
  }
  tracks.mark('rescued', 'rescued');
  pruneStores(stores, NOW);
  const left = seen.map(([identity]) => [tracks.of(identity).length, places.of(identity, 'main').length]);
  expect(left).toEqual([
    [0, 0],
    [1, 1],
    [1, 1],
  ]);

  forget(stores, { all: true });
  accounts.remove('main');
  pruneStores(stores, 100 * NOW);
  expect(tracks.isMarked('rescued', 'rescued')).toBe(true);
});

test.each([{ identities: ['one'] }, { sender: 'desk@deals.test' }, { account: 'main' }, { all: true }])(
  'forgetting %j also blanks a move that is still pending',
  (what) => {
    const stores = emptyStores();
    const entry = { kind: 'move', sender: 'desk@deals.test', subject: 'jackpot', reasons: [{ text: 'jackpot' }] };
    stores.moves.plan('main', { identity: 'one', uid: 7, entry });
    forget(stores, what);
    expect(stores.moves.pending('main')).toMatchObject([{ uid: 7, entry: { sender: '', subject: '', reasons: [] } }]);
  },
);

test('every table has a stated bound', () => {
  const pruned = ['lessons', 'correspondents', 'siteShapes', 'history', 'sentIds', 'tracks', 'places', 'withdrawn'];
  const mirrorTheMailbox = ['accounts', 'folders', 'moves', 'deferred', 'state'];
  const growByThePersonsActs = ['marks', 'senders', 'ownAddresses'];
  const tables = emptyStores().ledger.all(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
  );
  expect(new Set(tables.map(({ name }) => name))).toEqual(
    new Set([...pruned, ...mirrorTheMailbox, ...growByThePersonsActs]),
  );
});
