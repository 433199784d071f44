import { restoreBackup, writeBackup } from '../../store/backup.ts';
import { parseSettings } from '../../store/settings.ts';
import type { Operation } from './operation.ts';

export const backup: Operation<'backup'> = ({ path }, { ledger, settings }) => ({
  lessons: writeBackup(ledger, settings.data, path),
});

export const restore: Operation<'restore'> = async ({ path }, context, sessions) => {
  const { settings, keeper } = context;
  const known = new Set(settings.data.accounts.map(({ name }) => name));
  const lessons = restoreBackup(context, path, (content) => {
    const { config, accounts, whitelist } = parseSettings(content, path);
    const added = accounts.filter(
      ({ name, host, user }) =>
        !known.has(name) && !settings.data.accounts.some((other) => other.host === host && other.user === user),
    );
    const save = (): void =>
      settings.update((draft) => {
        draft.config = config;
        draft.accounts.push(...added);
        draft.whitelist = [...new Set([...draft.whitelist, ...whitelist])];
      });
    return { addedAccounts: added.map(({ name }) => name), save };
  });
  await keeper.rebuild();
  if (sessions.running) await sessions.all();
  return { lessons, accounts: settings.data.accounts.filter(({ name }) => !known.has(name)) };
};
