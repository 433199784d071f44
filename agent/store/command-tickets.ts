import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { JuncoError } from '../../shared/errors.ts';
import { writeAtomically } from './atomic-file.ts';
import type { Home } from './home.ts';
import { readVersionedJson, versionedJson } from './json-file.ts';
import type { PasswordCommand } from './password-command.ts';

// A password command reaches the engine in a file, and the request carries only a ticket for it.
// So nobody can name a program through the local API who could not already write to the home.

const VERSION = 1;

export const commandSchema = z.tuple([z.string().check(z.minLength(1))], z.string());

const pathOf = (home: Home, ticket: string): string => join(dirname(home.secrets), `command-${ticket}.json`);

export async function withTicket<Result>(
  home: Home,
  command: PasswordCommand | undefined,
  use: (ticket?: string) => Promise<Result>,
): Promise<Result> {
  if (!command) return use();
  const ticket = randomUUID();
  writeAtomically(pathOf(home, ticket), versionedJson(VERSION, { command }));
  try {
    return await use(ticket);
  } finally {
    rmSync(pathOf(home, ticket), { force: true });
  }
}

export function redeemTicket(home: Home, ticket: string): PasswordCommand {
  const content = /^[\da-f-]{36}$/.test(ticket) ? readVersionedJson(pathOf(home, ticket), VERSION) : null;
  const result = commandSchema.safeParse(content?.command);
  if (!result.success) throw new JuncoError('A password command can be given only with --password-command.');
  rmSync(pathOf(home, ticket), { force: true });
  return result.data;
}
