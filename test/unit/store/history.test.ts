import { expect, onTestFinished, test } from 'vitest';
import { History, type HistoryDraft } from '../../../agent/store/history.ts';
import { Ledger } from '../../../agent/store/ledger.ts';
import { rangesOf } from '../../../agent/store/search.ts';
import { findSightings } from '../../../agent/store/sightings.ts';

function historyOf(...drafts: Partial<HistoryDraft>[]): History {
  const ledger = Ledger.open(':memory:');
  onTestFinished(() => ledger.close());
  const history = new History(ledger);
  for (const draft of drafts) history.add({ kind: 'lesson', account: 'home', identity: 'a', why: '', ...draft }, 1);
  return history;
}

test.each([
  ['ПРИВЕТ été', [1]],
  ['*', [2]],
  ['[x]', [2]],
  ['%', [2]],
  ['_', []],
  ["?'", []],
  ['Ann <ANN@example.org>', [1]],
])('a search for %s takes it as text in any letter case', (search, ids) => {
  const history = historyOf({ subject: 'ÉTÉ привет', sender: 'ann@example.org' }, { subject: '[X] 50% *off*' });
  expect(history.search({ limit: 9, search }).map(({ id }) => id)).toEqual(ids);
});

test('routine lessons neither fill the page nor take the place of the last action', () => {
  const history = historyOf({ origin: 'drag' }, { origin: 'kept' }, { origin: 'provider' });
  expect(history.search({ limit: 1, hideRoutine: true })).toMatchObject([{ id: 1 }]);
  expect(history.lastUndoable()).toMatchObject([{ id: 1 }]);
});

test("a button's lesson and move are one entry, until only one of them is undone", () => {
  const press = { batch: 'press', label: 'spam', origin: 'button' } as const;
  const history = historyOf(press, { ...press, kind: 'move', from: 'INBOX', to: 'Junk' });
  expect(history.search({ limit: 9, joinActs: true })).toMatchObject([{ kind: 'lesson', from: 'INBOX', to: 'Junk' }]);
  expect(history.search({ limit: 9, joinActs: true, kind: 'move' })).toMatchObject([{ id: 2 }]);
  history.markUndone(1, 2);
  expect(history.search({ limit: 9, joinActs: true })).toMatchObject([{ id: 2 }, { id: 1, to: null }]);
});

test('a search in steps finds each entry and each message once, the newest first', async () => {
  const ledger = Ledger.open(':memory:');
  onTestFinished(() => ledger.close());
  const history = new History(ledger);
  for (let at = 0; at < 6000; at++)
    history.add({ kind: 'move', identity: `m${at % 4000}`, subject: at % 2 ? 'prize' : 'rota', why: '' }, at);
  const query = { limit: 6000, search: 'prize' };
  const ranges = rangesOf(ledger, 'history');
  expect(ranges.length).toBeGreaterThan(1);
  expect(ranges.flatMap((range) => history.search(query, range))).toEqual(history.search(query));

  const { total, sightings } = await findSightings(ledger, { text: 'prize', limit: 2 }, async function* (steps) {
    yield* steps;
  });
  expect(total).toBe(2000);
  expect(sightings.map(({ identity }) => identity)).toEqual(['m3999', 'm3997']);
});
