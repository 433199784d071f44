import { existsSync, readFileSync } from 'node:fs';
import { JuncoError } from '../../shared/errors.ts';
import { builtFile } from '../built-file.ts';
import { Starter } from '../classify/starter.ts';

let bundled: Starter | null = null;

/** The bundled starter model, which is read only if it has any weight. */
export function readStarter({ backgroundWeight }: { backgroundWeight: number }): Starter | undefined {
  if (backgroundWeight === 0) return undefined;
  const path = builtFile('starter.bin');
  bundled ??= existsSync(path) ? Starter.load(readFileSync(path)) : null;
  if (!bundled) throw new JuncoError(`The starter model ${path} is missing or damaged; install Junco again.`);
  return bundled;
}
