import { authorOf } from '../mail/author.ts';
import type { Document } from '../mail/document.ts';
import type { KnownSenders } from '../mail/impersonation.ts';
import { isBrand, isDistinctive, nameOf, shapesOf } from '../mail/likeness.ts';
import type { Ledger } from './ledger.ts';

type Row = { site: string; address: string; isBrand: number };

/** An index of who wrote the ham lessons. The schema drops a lesson's rows along with it. */
export class Correspondents implements KnownSenders {
  constructor(private readonly ledger: Ledger) {}

  add(identity: string, sender: string, document: Document): void {
    const author = authorOf(document, sender);
    if (!author) return;
    const { address, site, proof, list } = author;
    if (!this.hasSite(site)) for (const shape of shapesOf(site)) this.ledger.put('siteShapes', { shape, site });
    // A list that rewrites From puts every member's name on its own address.
    const name = isDistinctive(author) && !author.words.includes('via') ? nameOf(author) : null;
    this.ledger.put('correspondents', { identity, address, site, name, isBrand: +isBrand(author), proof, list });
  }

  weakestProofs(address: string, limit: number): number[] {
    const sql = 'SELECT proof FROM correspondents WHERE address = ? ORDER BY proof LIMIT ?';
    return this.ledger.all<{ proof: number }>(sql, address, limit).map(({ proof }) => proof);
  }

  hasSite(site: string): boolean {
    return this.ledger.has('SELECT 1 FROM correspondents WHERE site = ? LIMIT 1', site);
  }

  hasList(list: string): boolean {
    return this.ledger.has('SELECT 1 FROM correspondents WHERE list = ? LIMIT 1', list);
  }

  named(name: string): ReturnType<KnownSenders['named']> {
    const sql = 'SELECT site, address, isBrand FROM correspondents WHERE name = ? AND site > ? ORDER BY site LIMIT 1';
    const bearers = [];
    // From site to site, so that the time does not grow with the lessons of one sender.
    for (let row = this.ledger.get<Row>(sql, name, ''); row; row = this.ledger.get<Row>(sql, name, row.site)) {
      bearers.push({ ...row, isBrand: Boolean(row.isBrand) });
    }
    return bearers;
  }

  sitesShaped(shapes: string[]): ReturnType<KnownSenders['sitesShaped']> {
    if (shapes.length === 0) return [];
    const sql = `SELECT DISTINCT site, (SELECT max(isBrand) FROM correspondents WHERE site = siteShapes.site) isBrand
      FROM siteShapes WHERE shape IN (SELECT value FROM json_each(?))`;
    return this.ledger
      .all<Row>(sql, JSON.stringify(shapes))
      .map(({ site, isBrand }) => ({ site, isBrand: Boolean(isBrand) }));
  }
}
