import { JuncoError } from '../shared/errors.ts';

const folded = (text: string): string => text.normalize().toLowerCase();

/** The name that was typed in any letter case. An exact match wins, since names may differ in case alone. */
export function spelledAs<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  const exact = names.find((name) => name.normalize() === typed.normalize());
  if (exact !== undefined) return exact;
  const alike = [...new Set(names)].filter((name) => folded(name) === folded(typed));
  if (alike.length > 1) throw new JuncoError(`${typed} could be ${alike.join(' or ')}; spell it as one of them.`);
  return alike[0];
}
