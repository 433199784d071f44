import { JuncoError } from './errors.ts';

const folded = (name: string): string => name.normalize().toLowerCase();

export const isSameName = (a: string, b: string): boolean => folded(a) === folded(b);

/** In any letter case. Of two that differ in nothing else, only the exact name finds one. */
export function findNamed<Item>(items: Item[], typed: string, nameOf: (item: Item) => string): Item | undefined {
  const alike = items.filter((item) => isSameName(nameOf(item), typed));
  return alike.length === 1 ? alike[0] : alike.find((item) => nameOf(item).normalize() === typed.normalize());
}

export function accountNamed<Named extends { name: string }>(accounts: Named[], typed: string): Named {
  const account = findNamed(accounts, typed, ({ name }) => name);
  if (!account) throw new JuncoError(`There is no account called ${typed}; "junco account list" shows them.`);
  return account;
}

/** One of `names`, from how it was typed. */
export function spelledAs<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  const alike = [...new Set(names)].filter((name) => isSameName(name, typed));
  const found = findNamed(alike, typed, (name) => name);
  if (found !== undefined || alike.length === 0) return found;
  throw new JuncoError(`${typed} could be ${alike.join(' or ')}; spell it as one of them.`);
}
