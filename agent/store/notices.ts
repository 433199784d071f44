import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { writeAtomically } from './atomic-file.ts';
import { damaged, readVersionedJson, versionedJson } from './json-file.ts';

const VERSION = 1;

const outageSchema = z.object({
  account: z.string(),
  lasted: z.number(),
  lookedAt: z.number(),
  toldOnDesktop: z.boolean(),
  toldByMail: z.boolean(),
});
const schema = z.object({ digestDueAt: z.nullable(z.number()), outages: z.array(outageSchema) });
export type Notices = z.infer<typeof schema>;

/** What the person has been told and when. It is kept out of the ledger, whose failure is a thing to tell of. */
export function readNotices(path: string): Notices {
  const result = schema.safeParse(readVersionedJson(path, VERSION) ?? { digestDueAt: null, outages: [] });
  if (!result.success) throw damaged(path, `${result.error.issues[0]?.path.join('.')} is not valid`);
  return result.data;
}

export function updateNotices(path: string, changes: Partial<Notices>): void {
  const before = readNotices(path);
  const after = { ...before, ...changes };
  if (!isDeepStrictEqual(before, after)) writeAtomically(path, versionedJson(VERSION, after));
}
