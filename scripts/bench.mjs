import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT } from './run-program.mjs';
import { runTypeScript } from './run-typescript.mjs';

const ALIASES = { mailboxes: { imapflow: 'test/rigs/memory-imap.ts' } };

const [name, ...args] = process.argv.slice(2);
const path = `test/bench/${name}.ts`;
if (!existsSync(join(ROOT, path))) fail('Name a benchmark in test/bench, as in "npm run bench -- accuracy".');
await runTypeScript(path, args, ALIASES[name]);
