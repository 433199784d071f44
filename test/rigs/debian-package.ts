import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import { removeFolder } from '../../scripts/rigs/system.ts';

// For programs that cannot be installed, because they conflict with another that the tests need.

// Under root Cyrus runs as nobody, who cannot read root's home.
const CACHE = userInfo().uid === 0 ? '/var/cache' : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

export const cacheFolder = (name: string): string => join(CACHE, `junco-test-${name}`);

export interface Unpacking {
  name: string;
  /** From `cacheFolder`. */
  root: string;
  /** As apt-get takes them, so `thunderbird=1:140.*` chooses a version. */
  packages: string[];
  /** The files in `root` that must be able to run. */
  programs: string[];
}

/** The folders of the libraries that were unpacked with the programs. */
export function libraryFolders(root: string): string[] {
  return [join(root, 'usr/lib'), join(root, 'lib')]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))]);
}

/** The programs and libraries that are lacking. A library of the system's may have gone since the unpacking. */
function missingFiles(root: string, programs: string[]): string[] {
  const absent = programs.filter((path) => !existsSync(path));
  if (absent.length > 0) return absent;
  const env = { PATH: process.env.PATH, LD_LIBRARY_PATH: libraryFolders(root).join(':') };
  const { stdout } = spawnSync('ldd', programs, { env, encoding: 'utf8' });
  return stdout.split('\n').filter((line) => line.includes('not found'));
}

function download(packages: string[], folder: string): string[] {
  // Package lists of its own need no root, and are never out of date.
  mkdirSync(join(folder, 'lists/partial'), { recursive: true });
  const options = ['-o', `Dir::State::Lists=${folder}/lists`, '-o', `Dir::Cache=${folder}`];
  const apt = (...args: string[]) =>
    execFileSync('apt-get', [...options, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  apt('update', '-qq');
  const plan = apt('install', '--simulate', '--no-install-recommends', ...packages);
  const libraries = [...plan.matchAll(/^Inst (lib\S+)/gm)].map(([, name]) => name);
  apt('download', '-qq', ...new Set([...packages, ...libraries]));
  return readdirSync(folder).filter((name) => name.endsWith('.deb'));
}

/** Unpacks Debian's packages into a cache, with the libraries that the system lacks, unless they are there already. */
export function unpackPackages({ name, root, packages, programs }: Unpacking): void {
  if (missingFiles(root, programs).length === 0) return;
  if (!existsSync('/usr/bin/apt-get')) throw new Error(`The ${name} tests need apt-get, to download ${packages[0]}.`);
  console.error(`The tests need ${name}. Unpacking it into ${root}; nothing is installed.`);
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(`${root}-`);
  try {
    for (const file of download(packages, folder)) execFileSync('dpkg-deb', ['-x', file, 'root'], { cwd: folder });
    chmodSync(join(folder, 'root'), 0o755);
    // Another test run may have unpacked it meanwhile, and be using it.
    if (missingFiles(root, programs).length === 0) return;
    removeFolder(root);
    renameSync(join(folder, 'root'), root);
  } finally {
    removeFolder(folder);
  }
  const missing = missingFiles(root, programs);
  if (missing.length > 0) throw new Error(`The ${name} in ${root} lacks:\n${missing.join('\n')}`);
}
