import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readUidSet, uidSet } from '../../../agent/imap/uid-set.ts';
import { isSameMailbox, reconcileFolders } from '../../../agent/policy/folders.ts';

const known = (path, role, uidValidity) => ({ path, role, uidValidity, nextUid: 50, indexedBelow: 10, lastLook: 1 });
const listed = (path, role, uidValidity) => ({ path, role, status: { uidValidity, uidNext: 60 } });
const cursors = (plans) =>
  plans.map(({ folder, formerPath }) => [folder.path, formerPath, folder.nextUid, folder.indexedBelow]);

test('at first, only Junk is read from its start', () => {
  const plans = reconcileFolders([listed('INBOX', 'watched', '1'), listed('Junk', 'junk', '2')], [], 0);
  expect(cursors(plans)).toEqual([
    ['INBOX', null, 60, 60],
    ['Junk', null, 1, 60],
  ]);
});

test('a renamed Junk keeps its cursor, so its mail is not taken for rescues', () => {
  const plans = reconcileFolders(
    [listed('Old', 'ordinary', '2'), listed('Junk', 'junk', '3')],
    [known('Junk', 'junk', '2')],
    0,
  );
  expect(cursors(plans)).toEqual([
    ['Old', 'Junk', 50, 10],
    ['Junk', null, 1, 60],
  ]);
});

test('mail in a new folder counts as arrivals, unless another folder went at the same time', () => {
  const before = [known('A', 'ordinary', '1')];
  const made = listed('B', 'ordinary', '2');
  expect(cursors(reconcileFolders([listed('A', 'ordinary', '1'), made], before, 0))[1]).toEqual(['B', null, 1, 1]);
  expect(cursors(reconcileFolders([made], before, 0))).toEqual([['B', null, 60, 60]]);
});

test('a UID set names exactly the UIDs given, and never stands for every message', () => {
  const expand = (range) => {
    const [first, last = first] = range.split(':').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  };
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 60 }), { minLength: 1 }), (uids) => {
      expect(uidSet(uids).split(',').flatMap(expand)).toEqual(uids.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
  for (const bad of [[], [0], [Number.NaN], [1.5]]) expect(() => uidSet(bad)).toThrow('Not a set of UIDs');
});

test('a server’s set of UIDs is read whatever the order, direction and overlap of its ranges', () => {
  const uid = fc.integer({ min: 1, max: 60 });
  fc.assert(
    fc.property(fc.array(fc.array(uid, { minLength: 1, maxLength: 2 })), uid, (ranges, wanted) => {
      const isIn = ranges.some((ends) => Math.min(...ends) <= wanted && wanted <= Math.max(...ends));
      expect(readUidSet(ranges.map((ends) => ends.join(':')).join()).has(wanted)).toBe(isIn);
    }),
    { seed: 1 },
  );
  expect(readUidSet('2:4294967295').has(4_000_000_000)).toBe(true);
});

const signs = (user, uidValidity, ...inbox) => ({
  user,
  numbering: new Map([['INBOX', uidValidity]]),
  inbox: new Map(inbox),
});

test.each([
  ['the same login', true, signs('Me', '7')],
  ['another login and the same mail', true, signs('alias', '7', [1, 'a'])],
  ['another login and no mail to compare', false, signs('other', '7', [2, 'b'])],
  ['the same login and other mail', false, signs('me', '7', [1, 'b'])],
  ['another numbering', false, signs('me', '8', [1, 'a'])],
])('an account with %s is the same mailbox: %s', (_, same, other) =>
  expect(isSameMailbox(signs('me', '7', [1, 'a']), other)).toBe(same),
);
