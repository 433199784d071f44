import type { Report } from './computer.ts';
import { FRIEND, type Letter, looksLikeSpam } from './letters.ts';
import { type Copy, copiesOf, isRead, isValued } from './mailbox.ts';

// Each function gives the promises that were broken, as sentences.

/** The mailbox around a time in which only Junco acted. */
export interface Turn {
  before: Copy[];
  after: Copy[];
  /** No move can have been left half done. */
  isFinished: boolean;
  cannotKnowOfRescue(letter: Letter): boolean;
}

const samePlace = (a: Copy) => (b: Copy) => a.folder === b.folder && a.uid === b.uid;
const said = (letter: Letter, faults: Record<string, unknown>) =>
  Object.keys(faults).flatMap((fault) => (faults[fault] ? `${letter.subject}: ${fault}` : []));

export function harmToMail(letters: Letter[], turn: Turn) {
  return letters.flatMap((letter) => {
    const [before, after] = [copiesOf(letter, turn.before), copiesOf(letter, turn.after)];
    const left = before.filter((copy) => !after.some(samePlace(copy)));
    const came = after.filter((copy) => !before.some(samePlace(copy)));
    // Without MOVE a crash leaves two, and once the person has handled either, Junco is right to keep both.
    const spare = Number(!turn.isFinished || letter.past.has('touched while half moved'));
    return said(letter, {
      lost: after.length < Math.min(before.length, Math.max(1, letter.copies)),
      doubled: after.length > Math.max(0, letter.copies) + spare,
      'marked read': after.filter(isRead).length > before.filter(isRead).length,
      'moved other than from the inbox to Junk':
        left.some(({ folder }) => folder !== 'INBOX') || came.some(({ folder }) => folder !== 'Junk'),
      'moved though it is good or whitelisted': came.length > 0 && !looksLikeSpam(letter),
      'moved though it is answered or flagged': left.some(isValued) || came.some(isValued),
      'moved though it is read': came.some(isRead),
      'moved though it was rescued': came.length > 0 && letter.past.has('rescued') && !turn.cannotKnowOfRescue(letter),
    });
  });
}

const wasTakenFromJunk = ({ past }: Letter) => past.has('rescued') || past.has('copied out of Junk');

/** A provider's late move cannot be told from a drag. A rival's can, by its keyword, where the letter is clearly good. */
function mayPassForDrag({ past, kind }: Letter, keepsKeywords: boolean) {
  if (past.has('junked by the person') || past.has('junked late')) return true;
  return past.has('junked by the rival') && (kind !== 'ham' || !keepsKeywords);
}

export function wrongLessons(letters: Letter[], { history, whitelist }: Report, keepsKeywords: boolean) {
  const deserving = new Set([
    FRIEND,
    ...letters.filter(({ kind }) => kind === 'sent').map(({ recipient }) => recipient),
    ...letters.filter(wasTakenFromJunk).map(({ sender }) => sender),
  ]);
  const drags = history.filter(({ kind, origin }) => kind === 'lesson' && origin === 'drag');
  const taught = (letter: Letter, label: string) =>
    drags.some((entry) => entry.subject === letter.subject && (entry.label === label || entry.undoneAt));
  return [
    ...whitelist.flatMap(({ entry }) => (deserving.has(entry) ? [] : `${entry}: whitelisted without the person's act`)),
    ...letters.flatMap((letter) =>
      said(letter, {
        "corrected to ham without the person's act": taught(letter, 'ham') && !wasTakenFromJunk(letter),
        'taken for a drag to Junk': taught(letter, 'spam') && !mayPassForDrag(letter, keepsKeywords),
      }),
    ),
  ];
}

/** For when the agents have had time. A gap in Junk's UIDs excuses one spam, and those marked $NotJunk. */
export function neglectedSpam(copies: Copy[], reports: Report[], gaps: number) {
  const listed = new Set(reports.flatMap(({ review }) => review.map(({ subject }) => subject)));
  const fresh = copies.filter(
    ({ folder, letter }) =>
      folder === 'INBOX' && looksLikeSpam(letter) && !letter.past.has('moved') && !letter.past.has('valued'),
  );
  const isExcused = (copy: Copy) =>
    isRead(copy) || copy.letter.past.has('touched while half moved') || (gaps > 0 && copy.flags.includes('$NotJunk'));
  const unread = fresh.filter((copy) => !isExcused(copy));
  return [
    ...fresh.flatMap(({ letter }) =>
      said(letter, { 'neither moved nor listed for review': !listed.has(letter.subject) }),
    ),
    ...unread.flatMap(({ letter }) => said(letter, { 'left in the inbox for no reason': unread.length > gaps })),
  ];
}
