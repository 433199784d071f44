import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../shared/errors.ts';
import { pair } from '../lib/paired-transport.ts';
import { t } from '../lib/i18n.ts';

export function PairingForm(): VNode {
  const [error, setError] = useState('');
  const [busy, setBusy] = useState(false);

  function submit(form: HTMLFormElement): void {
    if (busy) return;
    setBusy(true);
    setError('');
    pair(new FormData(form).get('code') as string)
      .catch((failure) => setError(messageOf(failure)))
      .finally(() => setBusy(false));
  }

  return (
    <form
      class="pairing"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <label for="pairing-code">{t('uiPairingCode')}</label>
      <input id="pairing-code" name="code" autocomplete="off" spellcheck={false} aria-invalid={Boolean(error)} />
      <button type="submit" class="primary" aria-disabled={busy}>
        {t('uiPair')}
      </button>
      {error && (
        <p class="notice spam" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
