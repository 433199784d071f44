import type { VNode } from 'preact';
import { t } from '../lib/i18n.ts';
import { unpair } from '../lib/paired-transport.ts';

export function UnpairButton(): VNode {
  return (
    <button type="button" onClick={() => void unpair()}>
      {t('uiUnpair')}
    </button>
  );
}
