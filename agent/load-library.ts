import { createRequire } from 'node:module';
import { builtFile } from './built-file.ts';

const require = createRequire(import.meta.url);

/** Loads, at its first use, one of the large tables that `scripts/build/libraries.mjs` keeps out of the bundle. */
export function loadLibrary<Library>(name: string): Library {
  return require(builtFile(`lib/${name}`));
}
