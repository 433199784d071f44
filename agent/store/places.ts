import type { Folder, FolderPlan } from '../policy/folders.ts';
import type { Gaps } from '../policy/gaps.ts';
import type { Ledger } from './ledger.ts';

export interface FolderCounts extends Gaps {
  gapsCountedBelow: number;
  /** Since when the server has listed a message here that it will not hand over, or 0. */
  withheldSince: number;
  /** Copies of junked or deleted mail that have come here since the last rescue did. */
  copies: number;
  /** The newest date that the server had given, in any folder, at `lastLook`. */
  newestAtLastLook: number;
}

export interface StoredFolder extends Folder, FolderCounts {
  /** Survives a rename, but not a renumbering: with it, a UID names one message for good. */
  id: number;
  account: string;
}

export interface Place {
  folderId: number;
  uid: number;
  identity: string;
}

/** Each account's folders, and the UIDs under which messages were seen in them. */
export class Places {
  constructor(private readonly ledger: Ledger) {}

  folders(account: string): StoredFolder[] {
    return this.ledger.all('SELECT * FROM folders WHERE account = ? ORDER BY id', account);
  }

  folder(id: number): StoredFolder | undefined {
    return this.ledger.get('SELECT * FROM folders WHERE id = ?', id);
  }

  replaceFolders(account: string, plans: FolderPlan[]): void {
    this.ledger.transaction(() => {
      const unclaimed = new Map(this.folders(account).map((folder) => [folder.path, folder]));
      for (const { folder, formerPath } of plans) {
        const { path, role, uidValidity, nextUid, indexedBelow, lastLook } = folder;
        const former = formerPath === null ? undefined : unclaimed.get(formerPath);
        if (!former) {
          this.ledger.put('folders', { account, path, role, uidValidity, nextUid, indexedBelow, lastLook });
          continue;
        }
        unclaimed.delete(former.path);
        if (former.path === path && former.role === role) continue;
        this.ledger.run('UPDATE folders SET path = ?, role = ? WHERE id = ?', path, role, former.id);
      }
      for (const { id } of unclaimed.values()) this.ledger.run('DELETE FROM folders WHERE id = ?', id);
    });
  }

  advance(folderId: number, nextUid: number): void {
    this.ledger.run('UPDATE folders SET nextUid = max(nextUid, ?) WHERE id = ?', nextUid, folderId);
  }

  update(folderId: number, changes: Partial<FolderCounts & Pick<Folder, 'lastLook'>>): void {
    const columns = Object.keys(changes).map((column) => `${column} = ?`);
    this.ledger.run(`UPDATE folders SET ${columns.join()} WHERE id = ?`, ...Object.values(changes), folderId);
  }

  add({ folderId, uid, identity }: Place): void {
    this.ledger.run('INSERT OR REPLACE INTO places VALUES (?, ?, ?, 0)', folderId, uid, identity);
  }

  remove(folderId: number, uid: number): void {
    this.ledger.run('DELETE FROM places WHERE folderId = ? AND uid = ?', folderId, uid);
  }

  uids(folderId: number, from = 1): Set<number> {
    const rows = this.ledger.all<{ uid: number }>(
      'SELECT uid FROM places WHERE folderId = ? AND uid >= ?',
      folderId,
      from,
    );
    return new Set(rows.map(({ uid }) => uid));
  }

  /** By UID, of the `most` newest. */
  identities(folderId: number, most = -1): Map<number, string> {
    const sql = 'SELECT uid, identity FROM places WHERE folderId = ? ORDER BY uid DESC LIMIT ?';
    return new Map(this.ledger.all<Place>(sql, folderId, most).map(({ uid, identity }) => [uid, identity]));
  }

  /** The latest first. Outside Junk, a place may be one that the message has left. */
  of(identity: string, account: string): (Place & Pick<Folder, 'role'>)[] {
    const sql = `SELECT folderId, uid, identity, role FROM places CROSS JOIN folders ON id = folderId
      WHERE identity = ? AND account = ? ORDER BY uid DESC`;
    return this.ledger.all(sql, identity, account);
  }

  inJunk(identity: string, account: string): boolean {
    return this.of(identity, account).some(({ role }) => role === 'junk');
  }

  awaitRescue(folderId: number, uid: number, now: number): void {
    this.ledger.run('UPDATE places SET awaitsRescueSince = ? WHERE folderId = ? AND uid = ?', now, folderId, uid);
  }

  stopAwaiting(places: Place[]): void {
    this.ledger.transaction(() => places.forEach((place) => this.add(place)));
  }

  /** Copies in ordinary folders that become rescues once Junk no longer holds the message. */
  awaitingRescue(account: string): (Place & { since: number })[] {
    const sql = `SELECT folderId, uid, identity, awaitsRescueSince since
      FROM places INDEXED BY placesAwaiting CROSS JOIN folders ON id = folderId
      WHERE awaitsRescueSince AND account = ?`;
    return this.ledger.all(sql, account);
  }
}
