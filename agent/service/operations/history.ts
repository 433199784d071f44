import { accountNamed } from '../../../shared/names.ts';
import { toEntry } from '../../store/history.ts';
import type { Operation } from './operation.ts';

export { relabel } from './relabel.ts';
export { why } from './why.ts';

export const history: Operation<'history'> = (request, context) => {
  const account =
    request.account === undefined ? undefined : accountNamed(context.settings.data.accounts, request.account).name;
  return context.history.search({ ...request, account }).map(toEntry);
};
