import { type Letter, looksLikeSpam } from './letters.ts';
import type { Copy } from './mailbox.ts';

/** Junco's limits, as docs/filtering.md gives them. */
const MOST_GAPS = 5;
const HABIT = 3;

/** What one computer has had the chance to see. */
export class Witness {
  /** All the UIDs in Junk that it never saw a message under. */
  gaps = 0;
  private looksWithGaps = 0;
  private uidNext = 1;
  private readonly seen = new Set<Letter>();

  /** Call after each look that ran to its end, with the mailbox as it was before. */
  noteLook(before: Copy[], junkUidNext: number, uidNextAfter: number) {
    const gaps = this.newGaps(before, junkUidNext);
    this.gaps += gaps;
    if (gaps > 0) this.looksWithGaps++;
    this.uidNext = uidNextAfter;
    for (const { folder, letter } of before) if (folder === 'INBOX' || folder === 'Junk') this.seen.add(letter);
  }

  /**
   * The one exception to "rescued mail never moves". Mail that came to Junk and left it between two looks leaves only
   * a gap in Junk's UIDs. That says nothing where gaps are many or usual, or if other new spam fits the gap as well.
   */
  cannotKnowOfRescue(letter: Letter, before: Copy[], junkUidNext: number, skipsUids: boolean) {
    if (this.seen.has(letter)) return false;
    if (skipsUids || this.looksWithGaps >= HABIT - 1 || this.newGaps(before, junkUidNext) > MOST_GAPS) return true;
    return before.some(
      ({ folder, letter: other }) =>
        folder === 'INBOX' &&
        other !== letter &&
        !this.seen.has(other) &&
        looksLikeSpam(other) &&
        other.value <= letter.value,
    );
  }

  private newGaps(copies: Copy[], junkUidNext: number) {
    const arrived = copies.filter(({ folder, uid }) => folder === 'Junk' && uid >= this.uidNext);
    return junkUidNext - this.uidNext - arrived.length;
  }
}
