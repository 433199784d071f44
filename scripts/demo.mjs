import { runTypeScript } from './run-typescript.mjs';

await runTypeScript('scripts/demo/main.ts', process.argv.slice(2));
