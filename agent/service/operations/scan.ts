import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import type { ScanResult } from '../../../shared/replies.ts';
import type { ScanOrder } from '../../sync/scan.ts';
import type { Session } from '../../sync/session.ts';
import type { Context } from '../context.ts';
import type { Operation } from './operation.ts';

async function scanAll(chosen: Session[], order: ScanOrder, context: Context): Promise<ScanResult[]> {
  const { scanFolder } = await import('../../sync/scan.ts');
  const parts = { stores: context, knowledge: context, attachments: context.attachments };
  const results: ScanResult[] = [];
  for (const session of chosen) {
    const result = await scanFolder(session, parts, order);
    if (result) results.push(result);
  }
  context.keeper.notice();
  if (results.length === 0) throw new JuncoError(`There is no folder called ${order.path}; give its full path.`);
  return results;
}

export const scan: Operation<'scan'> = async (request, context, sessions) => {
  const { account, folder: path = 'INBOX', apply } = request;
  const chosen = account === undefined ? await sessions.all() : [await sessions.of(account)];
  if (chosen.length === 0) throw new JuncoError('There is no account to scan; add one with "junco account add".');
  const except = (request.except ?? []).map((id) => id.toLowerCase());
  // A mistyped id would move the very message that was to stay, so the ids are checked before anything moves.
  if (!apply || except.length > 0) {
    const results = await scanAll(chosen, { path, batch: null, except }, context);
    const found = results.flatMap(({ spam }) => spam);
    const unknown = except.find((id) => !found.some(({ identity }) => identity.startsWith(id)));
    if (unknown)
      throw new JuncoError(
        `No spam in ${path} has the id ${unknown}, so nothing was moved; "junco scan" shows the ids.`,
      );
    if (!apply) return results;
  }
  return scanAll(chosen, { path, batch: randomUUID(), except }, context);
};
