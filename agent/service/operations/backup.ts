import { runInChildProcess } from '../../child-process.ts';
import { type BackupJob, restoreBackup } from '../../store/backup.ts';
import { parseSettings } from '../../store/settings.ts';
import { without } from './list-entries.ts';
import type { Operation } from './operation.ts';

export const backup: Operation<'backup'> = async ({ path }, { ledger, settings }) => {
  const job: BackupJob = { ledgerPath: ledger.path, settings: settings.data, path };
  const ifCutShort = 'The backup was cut short; try again.';
  return { lessons: Number(Buffer.from(await runInChildProcess('backup-worker.js', job, { ifCutShort }))) };
};

export const restore: Operation<'restore'> = async ({ path }, context, sessions) => {
  const { settings, keeper } = context;
  const known = new Set(settings.data.accounts.map(({ name }) => name));
  const lessons = restoreBackup(context, path, (content) => {
    const { config, accounts, whitelist, blocklist } = parseSettings(content, path);
    const added = accounts.filter(
      ({ name, host, user }) =>
        !known.has(name) && !settings.data.accounts.some((other) => other.host === host && other.user === user),
    );
    const save = (): void =>
      settings.update((draft) => {
        draft.config = config;
        draft.accounts.push(...added);
        // Where the backup has an entry on the other list, this home's is the later choice.
        const here = [...draft.whitelist, ...draft.blocklist];
        draft.whitelist.push(...without(whitelist, here));
        draft.blocklist.push(...without(blocklist, here));
      });
    return { addedAccounts: added.map(({ name }) => name), save };
  });
  await keeper.rebuild();
  if (sessions.running) await sessions.all();
  return { lessons, accounts: settings.data.accounts.filter(({ name }) => !known.has(name)) };
};
