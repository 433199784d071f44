import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isSameName } from '../../shared/names.ts';
import type { Account } from '../../shared/settings.ts';
import { call } from '../lib/agent.ts';
import { experiment, type ThunderbirdAccount } from '../lib/experiment.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import { Card, Outcome } from './parts.tsx';
import { useAction } from './use-action.ts';

type Fighting = ThunderbirdAccount[];

/** A provider may have several host names, so a login that is a whole address decides alone. */
function filters({ user, host, mode }: Account, other: ThunderbirdAccount): boolean {
  return mode === 'move' && isSameName(user, other.user) && (user.includes('@') || isSameName(host, other.host));
}

/** Without a working Experiment nobody can tell whether the filter is on, so the advice stands. */
async function fightingAccounts(): Promise<Fighting | undefined> {
  try {
    const [ours, theirs] = await Promise.all([call('accountList', {}), experiment?.accountsWithOwnFilter()]);
    return theirs?.filter((other) => ours.some((account) => filters(account, other)));
  } catch {
    return undefined;
  }
}

export function OwnFilter(): VNode {
  const [accounts, setAccounts] = useState<Fighting | undefined>([]);
  const action = useAction();
  useEffect(() => void fightingAccounts().then(setAccounts), []);
  const turnOff = (id: string, name: string): void =>
    action.run(async () => {
      await experiment?.disableOwnFilter(id);
      setAccounts(await fightingAccounts());
      return t('dashOwnFilterDone', isolated(name));
    });
  return (
    <>
      {accounts?.length !== 0 && (
        <Card title={t('dashOwnFilter')}>
          <p>{t('dashOwnFilterWhy')}</p>
          {!accounts && <p class="quiet">{t('dashOwnFilterHow')}</p>}
          {accounts?.map(({ id, name }) => (
            <div key={id} class="across notice unsure">
              <span class="grow line">{t('dashOwnFilterOn', isolated(name))}</span>
              <button
                type="button"
                aria-label={t('dashOwnFilterOffFor', isolated(name))}
                onClick={() => turnOff(id, name)}
              >
                {t('dashOwnFilterOff')}
              </button>
            </div>
          ))}
        </Card>
      )}
      <Outcome action={action} />
    </>
  );
}
