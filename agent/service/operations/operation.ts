import type { Replies } from '../../../shared/replies.ts';
import type { OperationName, Requests } from '../../../shared/requests.ts';
import type { Context } from '../context.ts';
import type { SessionRegistry } from '../session-registry.ts';

export type Operation<Name extends OperationName> = (
  request: Requests[Name],
  context: Context,
  sessions: SessionRegistry,
) => Replies[Name] | Promise<Replies[Name]>;
