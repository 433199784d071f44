import type { Handler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { JuncoError } from '../../shared/errors.ts';
import type { Call } from '../../shared/replies.ts';
import { type OperationName, type Requests, requestSchemas } from '../../shared/requests.ts';

/** Room for the largest message that a command sends, as base64. */
export const BODY_BYTES = 16 << 20;
/** For requests from someone who has not signed in yet. */
export const SIGN_IN_BYTES = 1024;

export const limitBody = bodyLimit({
  maxSize: BODY_BYTES,
  onError: (context) => context.json({ error: 'The request is too large; send fewer messages at once.' }, 413),
});

/** Answers a route that ends in `:operation`. */
export function answerOperation(call: Call): Handler {
  return async (context) => {
    const name = context.req.param('operation') ?? '';
    if (!Object.hasOwn(requestSchemas, name)) return context.notFound();
    const request = await context.req.json<Requests[OperationName]>().catch(() => {
      throw new JuncoError('The request is not valid JSON.');
    });
    return Response.json(await call(name as OperationName, request));
  };
}
