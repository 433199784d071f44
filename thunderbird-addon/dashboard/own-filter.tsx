import type { VNode } from 'preact';
import type { Status } from '../../shared/replies.ts';
import { call } from '../lib/agent.ts';
import { experiment, type ThunderbirdAccount } from '../lib/experiment.ts';
import { t } from '../lib/i18n.ts';
import { filteredByJunco } from '../lib/thunderbird-accounts.ts';
import { isolated } from '../ui/format.ts';
import { useLoad } from '../ui/use-call.ts';
import { Card, Outcome } from './parts.tsx';
import { useAction } from './use-action.ts';

/** Where both filters are at work. Null without a working Experiment, when nobody can tell. */
async function filteredTwice(): Promise<ThunderbirdAccount[] | null> {
  const withOwnFilter = await experiment?.accountsWithOwnFilter().catch(() => undefined);
  if (!withOwnFilter) return null;
  return filteredByJunco(withOwnFilter, await call('accountList', {}));
}

interface Props {
  status: Status;
  title: string;
  /** Whether to appear even when there is nothing to turn off. */
  always?: boolean;
}

export function OwnFilter({ status, title, always = false }: Props): VNode | null {
  const filtered = status.accounts.filter(({ mode }) => mode === 'move').map(({ user }) => isolated(user));
  const { reply: accounts } = useLoad(filteredTwice, filtered.join());
  const action = useAction();
  if (accounts === undefined) return null;
  const isDue = filtered.length > 0 && accounts?.length !== 0;
  const turnOff = (id: string, name: string): void =>
    action.run(async () => {
      await experiment?.disableOwnFilter(id);
      return t('dashOwnFilterDone', isolated(name));
    });
  return (
    <>
      {!isDue && always && (
        <Card title={title}>
          {filtered.length > 0 ? (
            <p class="dotted ham">{t('dashOwnFilterAllOff')}</p>
          ) : (
            <p class="quiet">{t('dashOwnFilterKeep')}</p>
          )}
        </Card>
      )}
      {isDue && (
        <Card title={title}>
          <p>{t('dashOwnFilterWhy')}</p>
          {!accounts && <p>{t('dashOwnFilterHow', new Intl.ListFormat('en').format(filtered))}</p>}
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
