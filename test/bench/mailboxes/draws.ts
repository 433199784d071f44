import { createHash } from 'node:crypto';
import type { Label } from '../../../shared/verdict.ts';
import type { Mail } from './stream.ts';

export const digestOf = (seed: string) => createHash('sha1').update(seed).digest();

/** True for about this share of mail, and the same in every run and condition. */
export function happens(event: string, { id }: Mail, share: number): boolean {
  return digestOf(`${event} ${id}`).readUInt32BE() / 2 ** 32 < share;
}

export const isHam = ({ label }: Mail) => label === 'ham';
export const isSpam = ({ label }: Mail) => label === 'spam';

export function first(mail: Mail[], counts: Record<Label, number>): Mail[] {
  const left = { ...counts };
  return mail.filter(({ label }) => left[label]-- > 0);
}

/** The first so many of each class, and all that arrives after the last of them. */
export function split(mail: Mail[], counts: Record<Label, number>) {
  const past = first(mail, counts);
  return { past, future: mail.slice(mail.indexOf(past.at(-1)!) + 1) };
}
