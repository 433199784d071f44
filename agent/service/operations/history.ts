import { accountNamed } from '../../../shared/names.ts';
import type { HistoryEntry } from '../../../shared/replies.ts';
import { toEntry } from '../../store/history.ts';
import { rangesOf } from '../../store/search.ts';
import { oneByOne } from '../../sync/deliveries-first.ts';
import type { Operation } from './operation.ts';

export { relabel } from './relabel.ts';
export { why } from './why.ts';

export const history: Operation<'history'> = async (request, context, { running }) => {
  const account =
    request.account === undefined ? undefined : accountNamed(context.settings.data.accounts, request.account).name;
  const found: HistoryEntry[] = [];
  for await (const range of oneByOne(rangesOf(context.ledger, 'history'), running)) {
    const query = { ...request, account, limit: request.limit - found.length };
    found.push(...context.history.search(query, range).map(toEntry));
    if (found.length >= request.limit) break;
  }
  return found;
};
