import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { CLAIM_PREFIX } from '../policy/flags.ts';
import type { Ledger } from './ledger.ts';

/** A home's keyword. The file's number on its disk tells a home from a copy of it on another computer. */
export function claimOf(ledger: Ledger): string {
  const seed = `${ledger.state('ledgerId')} ${statSync(ledger.path).ino}`;
  return CLAIM_PREFIX + createHash('sha256').update(seed).digest('hex').slice(0, 6);
}
