import { JuncoError } from '../../shared/errors.ts';
import { inThunderbird } from './host.ts';
import { t } from './i18n.ts';

export interface Preferences {
  /** Whether the address books count as allowed senders. */
  addressBooks: boolean;
}

const DEFAULTS: Preferences = { addressBooks: true };

export async function getPreferences(): Promise<Preferences> {
  if (!inThunderbird) return { addressBooks: false };
  return (await messenger.storage.local.get({ ...DEFAULTS })) as Preferences;
}

export function setPreferences(changes: Partial<Preferences>): Promise<void> {
  if (!inThunderbird) return Promise.reject(new JuncoError(t('uiThunderbirdOnly')));
  return messenger.storage.local.set(changes);
}
