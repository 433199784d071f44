import { JuncoError } from '../../shared/errors.ts';
import { call } from '../lib/agent.ts';
import type { Receipt, Undo } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { undoWithMoves } from '../lib/client-moves.ts';
import { dropKept } from './kept.ts';

async function undoEntries(ids: number[]): Promise<Receipt> {
  const { undone, problem: note } = await undoWithMoves(ids);
  if (!note) return { title: t('panelUndone') };
  return { tone: 'unsure', title: t(undone.length > 0 ? 'panelPartlyUndone' : 'panelFailed'), note };
}

export async function undo(what: Undo): Promise<Receipt> {
  if (what.kind === 'history') return undoEntries(what.ids);
  if (what.kind === 'lists') for (const change of what.changes) await call('unlistSenders', change);
  else if (!(await dropKept(what.id))) throw new JuncoError(t('deedNoLongerKept'));
  return { title: t('panelUndone') };
}
