import type { Account } from '../../shared/settings.ts';
import { call } from '../lib/agent.ts';
import { onChange } from '../lib/changes.ts';
import { type Experiment, experiment } from '../lib/experiment.ts';
import { filteredByJunco } from '../lib/thunderbird-accounts.ts';
import { LinkError } from '../lib/transport.ts';
import { report } from './deeds.ts';

async function update(api: Experiment): Promise<void> {
  const ours = await call('accountList', {}).catch((error): Account[] => {
    if (error instanceof LinkError && error.state === 'unpaired') return [];
    throw error;
  });
  const filtered = await filteredByJunco(await api.accountsWithOwnFilter(), ours);
  await api.pauseOwnFilter(filtered.map(({ id }) => id));
}

/** Thunderbird's filter sleeps until the first press of J, and then flags good mail on the strength of that one lesson. */
export function pauseOwnFilterWhereFiltered(): void {
  const api = experiment;
  if (!api) return;
  // While the agent is stopped, its last answer stands.
  const refresh = (): void => void update(api).catch(report);
  onChange(refresh);
  api.onMarked.addListener(refresh);
  messenger.storage.onChanged.addListener((changes) => 'pairing' in changes && refresh());
  // Accounts are also added and removed on the command line.
  messenger.alarms.onAlarm.addListener(refresh);
  refresh();
}
