import * as z from 'zod/mini';

export const label = z.enum(['ham', 'spam']);
export const entries = z.object({ entries: z.array(z.string()) });
