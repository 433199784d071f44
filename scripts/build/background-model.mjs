import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from '../run-program.mjs';
import { bundleTypeScript } from '../run-typescript.mjs';

const MODEL = join(ROOT, 'dist/background.bin');
const STAMP = join(ROOT, 'node_modules/.cache/junco-background.sha256');

/** Trains the background model, unless the same code and packages made the one that is there. */
export async function buildBackground() {
  const trainer = await bundleTypeScript('scripts/build/train-background.ts');
  const stamp = () =>
    [trainer, join(ROOT, 'package-lock.json'), MODEL]
      .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
      .digest('hex');
  if (existsSync(MODEL) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stamp()) return;
  await run(process.execPath, [trainer, MODEL]);
  writeFileSync(STAMP, stamp());
}
