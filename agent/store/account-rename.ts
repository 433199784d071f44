import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { Accounts } from './accounts.ts';
import { writeAtomically } from './atomic-file.ts';
import { damaged, readVersionedJson, versionedJson } from './json-file.ts';
import type { Ledger } from './ledger.ts';
import type { Secrets } from './secrets.ts';
import type { Settings } from './settings.ts';

const VERSION = 1;
const renameSchema = z.object({ from: z.string(), to: z.string() });
type Rename = z.infer<typeof renameSchema>;

const intentBeside = ({ path }: Ledger): string => join(dirname(path), 'renaming.json');

interface Parts {
  settings: Settings;
  ledger: Ledger;
  secrets: Secrets;
}

/** A name is in three files. The intent is written first, the settings decide, and the other two follow. */
export function renameAccount({ from, to }: Rename, parts: Parts): void {
  finishRename(parts);
  writeAtomically(intentBeside(parts.ledger), versionedJson(VERSION, { from, to }));
  try {
    parts.settings.update((draft) => {
      for (const account of draft.accounts) if (account.name === from) account.name = to;
      if (draft.config.digestAccount === from) draft.config.digestAccount = to;
    });
  } finally {
    finishRename(parts);
  }
}

/** Completes a rename that reached the settings, and drops one that did not. */
export function finishRename({ settings, ledger, secrets }: Parts): void {
  const path = intentBeside(ledger);
  if (!existsSync(path)) return;
  const rename = renameSchema.safeParse(readVersionedJson(path, VERSION)).data;
  if (!rename) throw damaged(path, 'it does not name two accounts');
  const { from, to } = rename;
  const names = settings.data.accounts.map(({ name }) => name);
  if (names.includes(to) && !names.includes(from)) {
    new Accounts(ledger).rename(from, to);
    secrets.rename(from, to);
  }
  rmSync(path);
}
