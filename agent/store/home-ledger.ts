import { existsSync, statSync } from 'node:fs';
import { JuncoError } from '../../shared/errors.ts';
import { finishRename } from './account-rename.ts';
import type { Home } from './home.ts';
import { damagedLedger, Ledger } from './ledger.ts';
import { Secrets } from './secrets.ts';
import { Settings } from './settings.ts';

const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

function reconcile(home: Home, ledger: Ledger): void {
  const [settings, secrets] = [Settings.open(home), new Secrets(home)];
  finishRename({ ledger, settings, secrets });
  try {
    secrets.bindOldSecrets(settings.data.accounts);
  } catch (error) {
    // A damaged file of secrets stops only signing in, which reports it.
    if (!(error instanceof JuncoError)) throw error;
  }
}

/** Opens a home's ledger, but never one that writing could harm. */
export function openHomeLedger(home: Home, readOnly: boolean): Ledger {
  const { ledger: path, snapshot } = home;
  const size = sizeOf(path);
  // SQLite takes an empty file for a new database, and deletes its write-ahead log.
  if (size === 0 && (existsSync(snapshot) || sizeOf(`${path}-wal`))) throw damagedLedger(path);
  // A journal is left by a crash while the ledger was being created, and only a writer can roll it back.
  if (size && !readOnly && !existsSync(`${path}-journal`)) {
    // Read-only, since merely closing a writer folds the write-ahead log into the file.
    const inspected = Ledger.open(path, { readOnly: true });
    try {
      inspected.verify();
    } finally {
      inspected.close();
    }
  }
  const ledger = Ledger.open(path, { readOnly });
  try {
    if (!readOnly) reconcile(home, ledger);
  } catch (error) {
    ledger.close();
    throw error;
  }
  return ledger;
}
