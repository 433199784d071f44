import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { Label } from '../../shared/verdict.ts';
import { counted, printable } from '../../shared/wording.ts';
import { spreadEvenly } from '../collections.ts';
import { toEml } from '../evaluate/eml.ts';
import { GENSPAM_FILES, writeGenSpam } from '../evaluate/genspam.ts';
import { readOwnMail } from '../evaluate/own-mail.ts';
import type { Document } from '../mail/document.ts';
import { readMessage } from '../mail/read-message.ts';
import { readSources } from '../mail/files/sources.ts';
import { findHome } from '../store/home.ts';
import { codeOf } from '../store/json-file.ts';
import { fail, type JsonOption, note, report } from './output.ts';

export interface ExportOptions extends JsonOption, Partial<Record<Label, string[]>> {
  format: 'index' | 'genspam';
  anonymise?: boolean;
}

interface Item {
  label: Label;
  document: Document;
  /** A given message as it came, for as long as nothing has been changed in it. */
  raw?: Uint8Array;
}

const LABELS = ['spam', 'ham'] as const;

async function readGiven(label: Label, paths: string[]): Promise<Item[]> {
  const items: Item[] = [];
  for (const sources of paths.map(readSources)) {
    for await (const found of sources) {
      const leaveOut = (error: unknown): void => fail(`${found.source} is left out: ${messageOf(error)}`);
      if ('raw' in found)
        await readMessage(found.raw).then(({ document }) => items.push({ label, document, raw: found.raw }), leaveOut);
      else if (found.matters) leaveOut(found.error);
    }
  }
  return items;
}

async function gather(options: ExportOptions): Promise<Item[]> {
  if (!options.ham && !options.spam) {
    return readOwnMail(findHome().ledger).map(({ lesson: { label, document } }) => ({ label, document }));
  }
  const classes: Item[][] = [];
  for (const label of LABELS) classes.push(await readGiven(label, options[label] ?? []));
  if (classes.flat().length === 0) throw new JuncoError('Those paths hold no mail; check them.');
  return spreadEvenly(classes);
}

function save(path: string, content: string | Uint8Array): string {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, content, { mode: 0o600, flag: 'wx' });
    return path;
  } catch (error) {
    throw new JuncoError(`Cannot write ${path} (${codeOf(error) ?? messageOf(error)}); choose another folder.`);
  }
}

/** Returns the files to give to `junco eval`. */
function writeCorpus(folder: string, items: Item[], format: ExportOptions['format']): string[] {
  if (format === 'genspam') {
    const documentsOf = (label: Label): Document[] =>
      items.filter((item) => item.label === label).map(({ document }) => document);
    return LABELS.map((label) => save(join(folder, GENSPAM_FILES[label]), writeGenSpam(documentsOf(label))));
  }
  const lines = items.map(({ label, document, raw }, at) => {
    const name = `data/${String(at).padStart(5, '0')}.eml`;
    save(join(folder, name), raw ?? toEml(document));
    return `${label} ${name}\n`;
  });
  return [save(join(folder, 'index'), lines.join(''))];
}

export async function exportCorpus(folder: string, options: ExportOptions): Promise<void> {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new JuncoError(`${folder} is in use; name a new or empty folder.`);
  }
  let items = await gather(options);
  let terms: string | null = null;
  if (options.anonymise) {
    note(`Anonymising ${counted(items.length, 'message')}.`);
    const { anonymise } = await import('../anonymise/anonymise.ts');
    const { documents, replaced } = anonymise(items.map(({ document }) => document));
    items = items.map(({ label }, at) => ({ label, document: documents[at]! }));
    // The list holds all that was taken out, so it must not lie in the folder that gets shared.
    const list = replaced
      .map(({ term, placeholder, count }) => `${count}\t${placeholder}\t${printable(term)}\n`)
      .join('');
    terms = save(`${resolve(folder)}-replaced.txt`, list);
  }
  const files = writeCorpus(folder, items, options.format);
  const warning = terms
    ? 'Read the result before you share it: no anonymiser finds everything, and what a message says can identify someone.'
    : 'This is private mail, as it stands. To share it, export with --anonymise and read the result.';
  report(options, { messages: items.length, files, replacedTerms: terms, warning }, () => [
    `Wrote ${counted(items.length, 'message')}: ${files.join(', ')}`,
    ...(terms ? [`The replaced terms are listed in ${terms}. Review that file, and keep it to yourself.`] : []),
    warning,
  ]);
}
