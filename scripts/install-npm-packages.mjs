import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run-program.mjs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled([folder, { version, optional }]) {
  const manifest = join(ROOT, folder, 'package.json');
  // Optional packages are mostly binaries for other systems.
  return existsSync(manifest) ? readJson(manifest).version === version : optional;
}

const locked = Object.entries(readJson(join(ROOT, 'package-lock.json')).packages).filter(([folder]) => folder);
if (!locked.every(isInstalled)) {
  console.error('Installing the npm packages that Junco needs.');
  // Every native package ships its binary, so no install script and no compiler is needed.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--global=false', '--no-audit', '--no-fund'];
  await run('npm', args, { stdio: ['inherit', 2, 2], shell: process.platform === 'win32' });
}
