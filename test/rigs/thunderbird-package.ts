import { join } from 'node:path';
import { cacheFolder, libraryFolders, unpackPackages } from './debian-package.ts';

/** The installed Thunderbird, or Debian's package of the major version that `JUNCO_THUNDERBIRD` names. */
export function chooseThunderbird(): { program: string; version?: string; env?: NodeJS.ProcessEnv } {
  const version = process.env.JUNCO_THUNDERBIRD;
  if (!version) return { program: 'thunderbird' };
  if (!/^\d+$/.test(version)) throw new Error(`JUNCO_THUNDERBIRD is ${version}, not a major version such as 140.`);
  const root = cacheFolder(`thunderbird-${version}`);
  const program = join(root, 'usr/lib/thunderbird/thunderbird');
  unpackPackages({
    name: `Thunderbird ${version}`,
    root,
    packages: [`thunderbird=1:${version}.*`],
    programs: [program, join(root, 'usr/lib/thunderbird/libxul.so')],
  });
  return { program, version, env: { LD_LIBRARY_PATH: libraryFolders(root).join(':') } };
}
