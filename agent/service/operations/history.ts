import { toEntry } from '../../store/history.ts';
import type { Operation } from './operation.ts';

export const history: Operation<'history'> = ({ limit, since, before }, context) =>
  context.history.list(limit, since, before).map(toEntry);
