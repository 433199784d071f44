import * as z from 'zod/mini';

export const label = z.enum(['ham', 'spam']);
export const entries = z.object({ entries: z.array(z.string()) });

/** The most messages in one request. */
export const BATCH_LIMIT = 500;

/** A message's bytes travel as base64, and stay bytes when the caller is in the same process. */
export const rawMessage = z.object({ source: z.string(), raw: z.union([z.instanceof(Uint8Array), z.base64()]) });
export type RawMessage = z.infer<typeof rawMessage>;
export const messages = z.array(rawMessage).check(z.maxLength(BATCH_LIMIT));
