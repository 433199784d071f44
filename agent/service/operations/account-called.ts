import { JuncoError } from '../../../shared/errors.ts';
import { spelledAs } from '../../spelling.ts';
import type { Context } from '../context.ts';

/** An account's name as it is stored, from one typed in any letter case. */
export function accountCalled(typed: string, { settings }: Pick<Context, 'settings'>): string {
  const names = settings.data.accounts.map(({ name }) => name);
  const name = spelledAs(typed, names);
  if (name === undefined) throw new JuncoError(`There is no account called ${typed}; "junco account list" shows them.`);
  return name;
}
