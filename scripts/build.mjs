import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { buildAddOn } from '../thunderbird-addon/build.mjs';
import { buildStarter } from './build/starter-model.mjs';
import { compressedJson } from './build/compressed-json.mjs';
import { buildLibraries } from './build/libraries.mjs';
import { writeNotices } from './build/licence-notices.mjs';

const OPTIONS = {
  bundle: true,
  // V8 keeps the source in memory, at two bytes a character if a comment has one beyond Latin-1.
  minifyWhitespace: true,
  lineLimit: 120,
  legalComments: 'none',
  metafile: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

const workers = readdirSync('agent', { recursive: true })
  .filter((path) => path.endsWith('-worker.ts'))
  .map((path) => ({ in: join('agent', path), out: basename(path, '.ts') }));

const { metafile } = await build({
  ...OPTIONS,
  entryPoints: [{ in: 'agent/cli/main.ts', out: 'junco' }, ...workers],
  outdir: 'dist',
  format: 'esm',
  // Each command loads only the libraries that it uses.
  splitting: true,
  external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
  plugins: [compressedJson(/wink-eng-lite-web-model.*\.json$/)],
  // The CommonJS libraries require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});
const libraries = await buildLibraries('dist/lib', OPTIONS);
// Preact is in the dashboard and the add-on.
writeNotices([...Object.keys(metafile.inputs), ...libraries, 'node_modules/preact'], 'dist/THIRD-PARTY-NOTICES.txt');
await buildStarter();
await buildAddOn('dist');
