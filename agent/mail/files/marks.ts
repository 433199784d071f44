import { dirname, join } from 'node:path';
import { decodeMessageIds, decodeText } from '../header-values.ts';
import { firstHeader, type RawHeaders } from '../raw-message.ts';
import { isDelivery, maildirLetters } from './maildir.ts';
import type { Source } from './sources.ts';
import { type JunkMark, junkMarksIn } from './thunderbird-index.ts';

/** What mail programs and providers have noted about a message in a file. */
export interface Marks {
  /** As IMAP would name them. */
  flags: Set<string>;
  /** Gmail's, in the language of the account. Null outside a Takeout. */
  labels: string[] | null;
  thunderbird: JunkMark | undefined;
}

const LABEL = /"((?:[^"\\]|\\.)*)"|[^,]+/g;
const GMAIL_KEYWORD = 'IMAP_';

/** A sender can write any header, but only below those of the server that received the message. */
function localHeader(headers: RawHeaders, name: string): string | null {
  const names = [...headers.keys()];
  const [at, received] = [names.indexOf(name), names.indexOf('received')];
  return at !== -1 && (received === -1 || at < received) ? decodeText(firstHeader(headers, name)) : null;
}

/** Reads the marks of messages, and the files beside them that hold some. It remembers only the latest of those. */
export class MarkReader {
  private readonly latest = new Map<string, { path: string; parsed: unknown }>();

  async of(source: Source, headers: RawHeaders): Promise<Marks> {
    const { file } = source;
    const maildir = isDelivery(file) ? join(dirname(file), '..') : null;
    const listed = localHeader(headers, 'x-gmail-labels');
    const labels = [...(listed ?? '').matchAll(LABEL)].map(([plain, quoted]) => (quoted ?? plain).trim());
    const isKeyword = (label: string): boolean => label.startsWith(GMAIL_KEYWORD);
    const flags = [
      ...source.flags,
      ...labels.filter(isKeyword).map((label) => label.slice(GMAIL_KEYWORD.length)),
      ...(localHeader(headers, 'x-mozilla-keys')?.split(' ') ?? []),
      // Servers put this one last, where a sender can too, but nobody gains by calling their own mail junk.
      ...(firstHeader(headers, 'x-keywords').match(/\S*junk\b/gi) ?? []),
      ...(maildir ? await this.maildirFlags(source, maildir) : []),
    ];
    const [id = ''] = decodeMessageIds(firstHeader(headers, 'message-id'));
    const index = await this.beside(source, 'index', `${maildir ?? file}.msf`, junkMarksIn);
    return {
      flags: new Set(flags),
      labels: listed === null ? null : labels.filter((label) => !isKeyword(label)),
      thunderbird: index.get(id.slice(1, -1)),
    };
  }

  /** Dovecot numbers a folder's keywords from 0, and names them in a message's file from "a". */
  private async maildirFlags(source: Source, folder: string): Promise<string[]> {
    const keywords = await this.beside(source, 'keywords', `${folder}/dovecot-keywords`, (text) =>
      [...text.matchAll(/^(\d+) (\S+)/gm)].map(([, number, name = '']) => ({
        letter: String.fromCharCode('a'.charCodeAt(0) + Number(number)),
        name,
      })),
    );
    const letters = maildirLetters(source.file);
    return [{ letter: 'D', name: '\\Draft' }, ...keywords].flatMap(({ letter, name }) =>
      letters.includes(letter) ? name : [],
    );
  }

  private async beside<Parsed>(
    { tree }: Source,
    kind: string,
    path: string,
    parse: (text: string) => Parsed,
  ): Promise<Parsed> {
    if (this.latest.get(kind)?.path !== path) {
      let text = '';
      if (tree?.has(path)) for await (const chunk of (await tree.open(path)).all()) text += chunk.toString('latin1');
      this.latest.set(kind, { path, parsed: parse(text) });
    }
    return this.latest.get(kind)!.parsed as Parsed;
  }
}
