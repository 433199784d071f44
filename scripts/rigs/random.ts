import { createHash } from 'node:crypto';

/** The same items and seed always give the same order. */
export function shuffled(items: string[], seed: string | number) {
  return items
    .map((item) => ({ item, rank: createHash('sha1').update(`${seed} ${item}`).digest().readUIntBE(0, 6) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
