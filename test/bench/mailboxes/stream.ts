import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { JuncoError } from '../../../shared/errors.ts';
import type { Label } from '../../../shared/verdict.ts';
import { corpusPath } from '../corpora.ts';
import { kindByHeaders } from './kinds.ts';

export interface Mail {
  /** Seeds every draw that concerns this message. */
  id: string;
  label: Label;
  kind: string;
  language?: string;
  /** One character a byte. */
  text: string;
}

export interface Stream {
  name: string;
  mail: Mail[];
}

const readLines = (path: string) => readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
const readText = (path: string) => readFileSync(path, 'latin1').replace(/^From .*\n/, '');

function readIndex(stream: string, index?: string) {
  return readLines(corpusPath(stream, index)).map((line) => line.split(' ') as [Label, string]);
}

function languagesByFile(stream: string): Map<string, string> {
  const path = corpusPath(stream, 'SOURCES.tsv');
  const [names = [], ...rows] = existsSync(path) ? readLines(path).map((line) => line.split('\t')) : [];
  return new Map(rows.map((row) => [row[names.indexOf('file')]!, row[names.indexOf('language')]!]));
}

export function loadStream(name: string): Stream {
  const languages = languagesByFile(name);
  const bulk = name === 'recent' ? new Set(readIndex(name, 'bulk-ham.index').map(([, file]) => file)) : null;
  const mail = readIndex(name).map(([label, file]): Mail => {
    const text = readText(corpusPath(name, file));
    const language = languages.get(file);
    const kind = name === 'languages' && language ? language : kindByHeaders(text, bulk?.has(file));
    return { id: `${name}/${file}`, label, kind, language, text };
  });
  return { name, mail };
}

/** The folders in JUNCO_GOOD_MAIL, each as a kind of its own. */
export function loadExtraGoodMail(): Mail[] {
  const folders = (process.env.JUNCO_GOOD_MAIL ?? '').split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => {
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.eml')) : [];
    if (files.length === 0) throw new JuncoError(`JUNCO_GOOD_MAIL names ${folder}, which holds no .eml files.`);
    const kind = basename(folder);
    return files
      .sort()
      .map((file): Mail => ({ id: `${kind}/${file}`, label: 'ham', kind, text: readText(join(folder, file)) }));
  });
}
