import type { Stores } from './stores.ts';

export type Forgettable = { identities: string[] } | { sender: string } | { account: string } | { all: true };

/** Erases lessons, and whatever else the ledger quotes from those messages. Returns how many lessons went. */
export function forget(stores: Stores, what: Forgettable): number {
  const { ledger, lessons, tracks } = stores;
  const blank = (condition: string, ...values: string[]): void => {
    ledger.run(`UPDATE history SET sender = '', subject = '', reasons = '[]' WHERE ${condition}`, ...values);
    ledger.run(`DELETE FROM withdrawn WHERE ${condition}`, ...values);
    ledger.run(
      `UPDATE tracks SET sender = NULL, subject = NULL, messageId = NULL, settled = 1 WHERE ${condition}`,
      ...values,
    );
    ledger.run(
      `UPDATE moves SET plan = json_replace(plan, '$.entry.sender', '', '$.entry.subject', '', '$.entry.reasons', json('[]'))
       WHERE id IN (SELECT id FROM (SELECT *, plan ->> '$.entry.sender' sender FROM moves) WHERE ${condition})`,
      ...values,
    );
  };
  const erase = (identities: string[]): number =>
    identities.filter((identity) => {
      blank('identity = ?', identity);
      return lessons.remove(identity);
    }).length;

  const count = ledger.transaction(() => {
    if ('all' in what) {
      blank('1');
      return lessons.removeAll();
    }
    if ('account' in what) {
      blank('account = ?', what.account);
      return erase(lessons.identities('account', what.account));
    }
    if ('sender' in what) blank('sender = ?', what.sender);
    const identities = 'sender' in what ? lessons.identities('sender', what.sender) : what.identities;
    for (const identity of identities) tracks.mark(identity, 'undone');
    return erase(identities);
  });
  ledger.scrub();
  return count;
}
