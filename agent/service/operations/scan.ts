import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../../shared/errors.ts';
import type { ScanResult } from '../../../shared/replies.ts';
import type { Operation } from './operation.ts';

export const scan: Operation<'scan'> = async ({ account, folder = 'INBOX', apply }, context, sessions) => {
  const { scanFolder } = await import('../../sync/scan.ts');
  const chosen = account === undefined ? await sessions.all() : [await sessions.of(account)];
  if (chosen.length === 0) throw new JuncoError('There is no account to scan; add one with "junco account add".');
  const path = folder.toUpperCase() === 'INBOX' ? 'INBOX' : folder;
  const batch = apply ? randomUUID() : null;
  const results: ScanResult[] = [];
  for (const session of chosen) {
    const result = await scanFolder(
      session,
      { stores: context, knowledge: context, attachments: context.attachments },
      path,
      batch,
    );
    if (result) results.push(result);
  }
  context.keeper.notice();
  if (results.length === 0)
    throw new JuncoError(`There is no folder called ${folder}; give its full path as the server spells it.`);
  return results;
};
