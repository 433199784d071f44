import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  // Section 3.2 of the MPL asks that a built copy say where its source is.
  const source = license === 'MPL-2.0' ? [`Its source is at ${repository.url.replace(/^git\+/, '')}`] : [];
  return [`==== ${name} ${version} (${license}) ====`, ...source, ...texts].join('\n\n');
}

/** Writes the licences of the packages that a bundle's `inputs` belong to. */
export function writeNotices(inputs, path) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort((a, b) => a.localeCompare(b, 'en'));
  writeFileSync(path, `The files in this folder include the following libraries.\n\n${notices.join('\n\n\n')}\n`);
}
