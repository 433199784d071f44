import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../shared/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { Queue } from '../../shared/queue.ts';
import type { Context } from './context.ts';
import { modelOptions } from './operations/config.ts';
import type { SessionRegistry } from './session-registry.ts';

type Parts = Pick<Context, 'settings' | 'keeper' | 'places' | 'log'>;

async function applyEdits(context: Parts, sessions: SessionRegistry): Promise<void> {
  const { settings, keeper, places, log } = context;
  const before = settings.data;
  if (!settings.reload()) return;
  log('The settings file was edited, and Junco has taken the changes.');
  const after = settings.data;
  for (const name of new Set([...before.accounts, ...after.accounts].map((account) => account.name))) {
    const [was, is] = [before, after].map(({ accounts }) => accounts.find((account) => account.name === name));
    if (isDeepStrictEqual(was, is)) continue;
    await sessions.renew(name, () => {
      if (was && is && (was.host !== is.host || was.user !== is.user)) places.replaceFolders(name, []);
    });
  }
  if (!isDeepStrictEqual(modelOptions(before.config), modelOptions(after.config))) await keeper.rebuild();
}

/** Follows edits made to the settings file by hand. Returns the function that stops it. */
export function watchSettings(path: string, context: Parts, sessions: SessionRegistry): () => void {
  const queue = new Queue();
  const changed = (): void => {
    queue.run(() => applyEdits(context, sessions)).catch((error) => context.log(messageOf(error)));
  };
  watchFile(path, { interval: 2 * SECOND, persistent: false }, changed);
  return () => unwatchFile(path, changed);
}
