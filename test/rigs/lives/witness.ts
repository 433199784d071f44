import { type Letter, looksLikeSpam } from './letters.ts';
import type { Moment } from './mailbox.ts';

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

  /** For a look that ran to its end. A server may skip UIDs for Junco's own moves too. */
  noteLook(before: Moment, after: Moment) {
    const gaps = this.newGaps(before);
    if (before.junkUidNext > this.uidNext) this.looksWithGaps = gaps > 0 ? this.looksWithGaps + 1 : 0;
    this.gaps += this.newGaps(after);
    this.uidNext = after.junkUidNext;
    for (const { folder, letter } of before.copies) if (folder === 'INBOX' || folder === 'Junk') this.seen.add(letter);
  }

  /** It may have come as far as counting the gaps. */
  noteCrash(before: Moment) {
    if (this.newGaps(before) > 0) this.looksWithGaps++;
  }

  /**
   * The one exception to "rescued mail never moves". Mail that came to Junk and left it between two looks leaves only
   * a gap in Junk's UIDs. That says nothing where gaps are many or usual, or if other new spam fits the gap as well.
   */
  cannotKnowOfRescue(letter: Letter, before: Moment, skipsUids: boolean) {
    if (this.seen.has(letter)) return false;
    if (skipsUids || this.looksWithGaps >= HABIT || this.newGaps(before) > MOST_GAPS) return true;
    return before.copies.some(
      ({ folder, letter: other }) =>
        folder === 'INBOX' &&
        other !== letter &&
        !this.seen.has(other) &&
        looksLikeSpam(other) &&
        other.value <= letter.value,
    );
  }

  private newGaps({ copies, junkUidNext }: Moment) {
    const arrived = copies.filter(({ folder, uid }) => folder === 'Junk' && uid >= this.uidNext);
    return junkUidNext - this.uidNext - arrived.length;
  }
}
