import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { buildAddOn } from '../thunderbird-addon/build.mjs';
import { buildStarter } from './build/starter-model.mjs';
import { writeNotices } from './build/licence-notices.mjs';

/** Plain JavaScript that the agent or a quick command loads. As hundreds of files it costs far more time and memory. */
const BUNDLED = [
  '@exodus/bytes',
  '@hono/node-server',
  'atomically',
  'colord',
  'commander',
  'env-paths',
  'hono',
  'htmlparser2',
  'imapflow',
  'libmime',
  'lowdb',
  'mailparser',
  'nodemailer',
  'zod',
];

const workers = readdirSync('agent', { recursive: true })
  .filter((path) => path.endsWith('-worker.ts'))
  .map((path) => ({ in: join('agent', path), out: basename(path, '.ts') }));

const { metafile } = await build({
  entryPoints: [{ in: 'agent/cli/main.ts', out: 'junco' }, ...workers],
  outdir: 'dist',
  bundle: true,
  // Each command loads only the libraries that it uses.
  splitting: true,
  external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).filter(
    (name) => !BUNDLED.includes(name),
  ),
  // The CommonJS libraries require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  // V8 keeps the source in memory, at two bytes a character if a comment has one beyond Latin-1.
  minifyWhitespace: true,
  lineLimit: 120,
  legalComments: 'none',
  metafile: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
// Preact is in the dashboard and the add-on.
writeNotices([...Object.keys(metafile.inputs), 'node_modules/preact'], 'dist/THIRD-PARTY-NOTICES.txt');
await buildStarter();
await buildAddOn('dist');
