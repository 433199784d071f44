import type { Message, Owner } from '../mail/document.ts';
import { effectOnBlocks, JUNKED_IN_A_ROW, newsletterOf } from '../policy/blocking.ts';
import type { Act } from '../policy/lesson.ts';
import { isForged } from '../policy/whitelist.ts';
import type { Blocks } from '../store/blocks.ts';

// These name no address, since `junco forget` leaves an entry's explanation.
const BLOCKED = `You junked ${JUNKED_IN_A_ROW} issues in a row, so this newsletter is now blocked; rescue one to lift that.`;
const OFFERED = `You junked ${JUNKED_IN_A_ROW} in a row from this sender; "junco block add" would block them.`;
const LIFTED = 'This newsletter is no longer blocked.';

/** Follows a stored lesson through to its sender's block. Returns what history should say of that, if anything. */
export function affectBlocks(
  blocks: Blocks,
  message: Message,
  owner: Owner,
  act: Act & { isSenderListed?: boolean },
  historyId: number,
): string | null {
  const { sender } = message.envelope;
  const effect = effectOnBlocks(act, message, isForged(message.envelope, owner));
  if (sender === null || effect === null) return null;
  const wasBlocked = blocks.has(sender);
  if (effect === 'lift') {
    blocks.lift(sender, historyId);
    return wasBlocked ? LIFTED : null;
  }
  if (wasBlocked || act.isSenderListed) return null;
  blocks.record(sender, effect, historyId);
  const row = blocks.junkedInARow(sender);
  if (row.length < JUNKED_IN_A_ROW) return null;
  const newsletters = new Set(row.map(({ kind, document }) => (kind === 'issue' ? newsletterOf(document) : null)));
  if (newsletters.size > 1 || newsletters.has(null)) return OFFERED;
  blocks.block(
    sender,
    row.map((issue) => issue.historyId),
  );
  return BLOCKED;
}
