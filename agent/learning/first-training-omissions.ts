import { counted } from '../../shared/wording.ts';
import type { StoredFolder } from '../store/places.ts';

const MOST_NAMED = 5;

/** What the server kept from first training. */
export class Omissions {
  /** By path. Infinity stands for a whole folder. */
  private readonly counts = new Map<string, number>();

  add({ path }: StoredFolder, count = Infinity): void {
    if (count > 0) this.counts.set(path, (this.counts.get(path) ?? 0) + count);
  }

  includes({ path }: StoredFolder): boolean {
    return this.counts.has(path);
  }

  /** Null if there are none. */
  describe(): string | null {
    const parts = [...this.counts].map(([path, count]) =>
      count === Infinity ? `all of ${path}` : `${counted(count, 'message')} in ${path}`,
    );
    if (parts.length === 0) return null;
    const more = parts.length > MOST_NAMED ? ', and more' : '';
    return `First training left out what the server would not hand over: ${parts.slice(0, MOST_NAMED).join(', ')}${more}.`;
  }
}
