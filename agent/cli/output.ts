import { describeFact, factsOf } from '../../shared/facts.ts';
import type { Grounds, Unreadable } from '../../shared/replies.ts';
import type { Reason } from '../../shared/verdict.ts';
import { ACTIVE_CHARACTERS, printable } from '../../shared/wording.ts';

// Everything that a command shows passes through here, so that mail's text stays text.

export interface JsonOption {
  json?: boolean;
}

export function print(lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** One line of JSON. JSON.stringify leaves C1 controls and direction marks as they are. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    ACTIVE_CHARACTERS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function report<T>({ json }: JsonOption, value: T, describe: (value: T) => string[]): void {
  print(json ? [jsonLine(value)] : describe(value));
}

/** Progress and remarks, which are no part of the result. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Reports a failure, and makes the command exit non-zero when it has finished. */
export function fail(sentence: string): void {
  note(`junco: ${sentence}`);
  process.exitCode = 1;
}

export const failToRead = ({ source, error }: Unreadable): void => fail(`${source}: ${error}`);

export function columns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** Local time to the minute, in a form that --since accepts. */
export function formatTime(at: number): string {
  const shifted = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}

/** Rounded down, so that only a certain message shows 100. */
export function formatScore(score: number): string {
  return String(Math.floor(score));
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, '')}…` : text;
}

export function describeMessage({ sender, subject }: { sender: string; subject: string }): string {
  return `${shorten(sender, 60) || '(no sender)'}: ${shorten(subject, 80) || '(no subject)'}`;
}

const MARKS = { spam: 'Bad sign', ham: 'Good sign', rule: 'Note', caution: 'Take care' };
const marked = (mark: keyof typeof MARKS, text: string): string => `${`${MARKS[mark]}:`.padEnd(11)}${text}`;

export function describeReasons(reasons: Reason[], cautions: string[] = []): string[] {
  return factsOf(reasons, cautions).map((fact) => marked(fact.side ?? 'rule', describeFact(fact)));
}

export function describeGrounds({ summary, cautions, reasons }: Grounds): string[] {
  return [summary, ...cautions.map((caution) => marked('caution', caution)), ...describeReasons(reasons, cautions)];
}

export function indent(lines: string[], width = 2): string[] {
  return lines.map((line) => ' '.repeat(width) + line);
}
