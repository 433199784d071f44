import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, libraryFolders, unpackPackages } from './debian-package.ts';

const ROOT = cacheFolder('cyrus');
const PACKAGES = ['cyrus-imapd', 'cyrus-common', 'libsasl2-modules'];
const PROGRAMS = ['master', 'imapd', 'lmtpd', 'idled', 'ctl_cyrusdb', 'mbpath', 'sievec'] as const;

export const cyrusProgram = (name: (typeof PROGRAMS)[number]) => join(ROOT, 'usr/lib/cyrus/bin', name);

/** Lets the programs find the libraries that were unpacked with them. */
export function cyrusEnvironment() {
  const libraries = libraryFolders(ROOT);
  return {
    PATH: process.env.PATH,
    LD_LIBRARY_PATH: libraries.join(':'),
    SASL_PATH: libraries.map((folder) => join(folder, 'sasl2')).find((folder) => existsSync(folder)),
  };
}

/** Debian's Cyrus conflicts with its Dovecot, so it is not installed. */
export function unpackCyrus() {
  unpackPackages({ name: 'Cyrus', root: ROOT, packages: PACKAGES, programs: PROGRAMS.map(cyrusProgram) });
}
