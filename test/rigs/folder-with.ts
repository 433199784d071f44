import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';

export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = makeTemporaryFolder('export');
  onTestFinished(() => removeFolder(folder));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
