import { runTypeScript } from './run-typescript.mjs';

await runTypeScript('test/pictures/thunderbird.ts', process.argv.slice(2));
