import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT, run } from './run-program.mjs';

/** Gives the path of the bundle. `alias` names a file to stand in for each of some packages. */
export async function bundleTypeScript(path, alias = {}) {
  // The bundle lies as deep as scripts/rigs and test/rigs do, so their relative paths hold.
  const outfile = join(ROOT, 'node_modules/.cache', `junco-${path.replace(/\W/g, '-')}.mjs`);
  const builtFile = `import { join } from 'node:path';
    export const builtFile = (name) => join(${JSON.stringify(ROOT)}, 'dist', name);`;
  const standIn = ({ path: name }) => (alias[name] ? { path: join(ROOT, alias[name]) } : null);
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
      // esbuild's own `alias` would redirect a package's subpaths too.
      { name: 'alias', setup: (hooks) => hooks.onResolve({ filter: /^[\w-]+$/ }, standIn) },
    ],
  });
  return outfile;
}

/** Runs a TypeScript program, which Node 20 cannot do by itself. */
export async function runTypeScript(path, args, alias) {
  await run(process.execPath, [await bundleTypeScript(path, alias), ...args]);
}
