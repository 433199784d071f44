import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { removeFolder } from '../../scripts/rigs/system.ts';

// Under root Cyrus runs as nobody, who cannot read root's home.
const CACHE = userInfo().uid === 0 ? '/var/cache' : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
const ROOT = join(CACHE, 'junco-test-cyrus');
const PACKAGES = ['cyrus-imapd', 'cyrus-common', 'libsasl2-modules'];
const PROGRAMS = ['master', 'imapd', 'lmtpd', 'idled', 'ctl_cyrusdb', 'mbpath', 'sievec'] as const;

export const cyrusProgram = (name: (typeof PROGRAMS)[number]) => join(ROOT, 'usr/lib/cyrus/bin', name);

/** Lets the programs find the libraries that were unpacked with them. */
export function cyrusEnvironment() {
  const libraries = [join(ROOT, 'usr/lib'), join(ROOT, 'lib')]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))]);
  return {
    PATH: process.env.PATH,
    LD_LIBRARY_PATH: libraries.join(':'),
    SASL_PATH: libraries.map((folder) => join(folder, 'sasl2')).find((folder) => existsSync(folder)),
  };
}

/** The programs and libraries that are lacking. A library of the system's may have gone since the unpacking. */
function missingFiles() {
  const programs = PROGRAMS.map(cyrusProgram);
  const absent = programs.filter((path) => !existsSync(path));
  if (absent.length > 0) return absent;
  const { stdout } = spawnSync('ldd', programs, { env: cyrusEnvironment(), encoding: 'utf8' });
  return stdout.split('\n').filter((line) => line.includes('not found'));
}

function download(folder: string) {
  // Package lists of its own need no root, and are never out of date.
  mkdirSync(join(folder, 'lists/partial'), { recursive: true });
  const options = ['-o', `Dir::State::Lists=${folder}/lists`, '-o', `Dir::Cache=${folder}`];
  const apt = (...args: string[]) =>
    execFileSync('apt-get', [...options, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  apt('update', '-qq');
  const plan = apt('install', '--simulate', '--no-install-recommends', ...PACKAGES);
  const libraries = [...plan.matchAll(/^Inst (lib\S+)/gm)].map(([, name]) => name);
  apt('download', '-qq', ...new Set([...PACKAGES, ...libraries]));
  return readdirSync(folder).filter((name) => name.endsWith('.deb'));
}

/** Debian's Cyrus conflicts with its Dovecot, so it is unpacked into a cache, with the libraries that the system lacks. */
export function unpackCyrus() {
  if (missingFiles().length === 0) return;
  if (!existsSync('/usr/bin/apt-get')) throw new Error('The Cyrus tests need apt-get, to download cyrus-imapd.');
  console.error(`The tests need Cyrus. Unpacking it into ${ROOT}; nothing is installed.`);
  mkdirSync(dirname(ROOT), { recursive: true });
  const folder = mkdtempSync(`${ROOT}-`);
  try {
    for (const name of download(folder)) execFileSync('dpkg-deb', ['-x', name, 'root'], { cwd: folder });
    chmodSync(join(folder, 'root'), 0o755);
    // Another test run may have unpacked it meanwhile, and be using it.
    if (missingFiles().length === 0) return;
    removeFolder(ROOT);
    renameSync(join(folder, 'root'), ROOT);
  } finally {
    removeFolder(folder);
  }
  const missing = missingFiles();
  if (missing.length > 0) throw new Error(`The Cyrus in ${ROOT} lacks:\n${missing.join('\n')}`);
}
