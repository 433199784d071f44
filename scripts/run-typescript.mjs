import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT, run } from './run-program.mjs';

/** Gives the path of the bundle. */
export async function bundleTypeScript(path) {
  // The bundle lies as deep as scripts/rigs and test/rigs do, so their relative paths hold.
  const outfile = join(ROOT, 'node_modules/.cache', `junco-${path.replace(/\W/g, '-')}.mjs`);
  const builtFile = `import { join } from 'node:path';
    export const builtFile = (name) => join(${JSON.stringify(ROOT)}, 'dist', name);`;
  await build({
    entryPoints: [join(ROOT, path)],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    // The agent looks for its workers and data beside itself, where this bundle is not.
    plugins: [
      { name: 'dist', setup: (hooks) => hooks.onLoad({ filter: /built-file\.ts$/ }, () => ({ contents: builtFile })) },
    ],
  });
  return outfile;
}

/** Runs a TypeScript program, which Node 20 cannot do by itself. */
export async function runTypeScript(path, args) {
  await run(process.execPath, [await bundleTypeScript(path), ...args]);
}
