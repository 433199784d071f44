import { type Argument, InvalidArgumentError, Option } from 'commander';
import { MESSAGE_ID } from '../../shared/history.ts';
import { spelledAs } from '../../shared/names.ts';

export const PATHS_HELP = 'an .eml file, an mbox, a Maildir, a folder of those, or - for standard input';

export function jsonOption(description = 'print the result as JSON'): Option {
  return new Option('--json', description);
}

export function wholeNumber(highest = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= 1 && value <= highest) return value;
    const range = highest === Number.MAX_SAFE_INTEGER ? 'of 1 or more' : `from 1 to ${highest}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** Commander's `choices`, in any letter case. */
export function withChoices<Parameter extends Argument | Option>(
  parameter: Parameter,
  choices: readonly string[],
): Parameter {
  parameter.choices(choices);
  parameter.argParser((text: string) => {
    const choice = spelledAs(text, choices);
    if (choice === undefined) throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    return choice;
  });
  return parameter;
}

/** Gathers the ids of messages from an option that may be repeated, or hold several with commas. */
export function messageIds(text: string, earlier: string[] = []): string[] {
  const ids = text.split(',').map((id) => id.trim());
  if (ids.every((id) => MESSAGE_ID.test(id))) return [...earlier, ...ids];
  throw new InvalidArgumentError('Give the id of a message as Junco shows it, such as 3fa94c1e.');
}

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** A span back from now, or a date with an optional time, which is local unless it names a zone. */
export function parseTime(text: string, now = Date.now()): number {
  const [, amount, unit = ''] = /^(\d{1,6})([smhdw])$/.exec(text) ?? [];
  if (amount) return now - Number(amount) * (UNIT_SECONDS[unit] ?? 0) * 1000;
  const [, day = '', clock = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d\S*))?$/.exec(text) ?? [];
  const at = Date.parse(`${day}T${clock}`);
  // Date.parse would roll 30 February over into March.
  if (day && !Number.isNaN(at) && new Date(day).toISOString().startsWith(day)) return at;
  throw new InvalidArgumentError(
    'Give a span such as 30m, 2h or 7d, or a date such as 2026-03-01 or "2026-03-01 14:30".',
  );
}

export function sinceOption(description: string): Option {
  return new Option('--since <time>', `${description}, such as 2h, 7d or 2026-03-01`).argParser((text) =>
    parseTime(text),
  );
}
