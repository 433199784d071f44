import { toEntry } from '../../store/history.ts';
import { accountCalled } from './account-called.ts';
import type { Operation } from './operation.ts';

export { relabel } from './relabel.ts';
export { why } from './why.ts';

export const history: Operation<'history'> = (request, context) => {
  const account = request.account === undefined ? undefined : accountCalled(request.account, context);
  return context.history.search({ ...request, account }).map(toEntry);
};
