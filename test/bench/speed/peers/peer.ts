import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export interface Mail {
  label: string;
  path: string;
}

export interface Peer {
  /** How `command` runs it. */
  how: string;
  /** Scores the message on its standard input. */
  command: string[];
  /** Its fastest way through many files, and how many of them take a few seconds. */
  bulk?: { how: string; count: number; score(paths: string[]): unknown };
}

export interface PeerKind {
  programs: string[];
  /** Gives the peer trained and ready, with all its files in `home`. */
  start(home: string, lessons: Mail[], onClose: (stop: () => Promise<void>) => void): Peer | Promise<Peer>;
}

export const pathsOf = (mail: Mail[], label: string) =>
  mail.filter((each) => each.label === label).map(({ path }) => path);

/** Runs a program, with the file at `path` as its input, and gives its output. */
export const pipe = ([program, ...args]: string[], path?: string) =>
  spawnSync(program, args, { input: path && readFileSync(path), encoding: 'latin1', maxBuffer: Infinity }).stdout;

/** A peer that fails is fast, so its answers are counted. */
export function expectAnswers(output: string, answer: RegExp, count: number) {
  const found = output.match(new RegExp(answer, 'gm'))?.length ?? 0;
  if (found !== count) throw new Error(`${found} of ${count} answers match ${answer}: ${output.slice(0, 1000)}`);
}
