import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from '../run-program.mjs';
import { bundleTypeScript } from '../run-typescript.mjs';

const MODEL = join(ROOT, 'dist/starter.bin');
const SAMPLES = join(ROOT, 'scripts/starter');
const STAMP = join(ROOT, 'node_modules/.cache/junco-starter.sha256');

/** Trains the starter model, unless the same code, samples and packages made the one that is there. */
export async function buildStarter() {
  const trainer = await bundleTypeScript('scripts/starter/train.ts');
  const samples = readdirSync(SAMPLES, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.tsv'))
    .sort();
  const stamp = () =>
    [trainer, ...samples.map((file) => join(SAMPLES, file)), join(ROOT, 'package-lock.json'), MODEL]
      .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
      .digest('hex');
  if (existsSync(MODEL) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stamp()) return;
  await run(process.execPath, [trainer, SAMPLES, MODEL]);
  writeFileSync(STAMP, stamp());
}
