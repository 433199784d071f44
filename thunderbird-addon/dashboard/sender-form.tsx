import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import type { Action } from './use-action.ts';

interface Props {
  action: Action;
  label: string;
  verb: string;
  /** Returns a sentence that says what it did. */
  add: (request: { entries: string[]; confirmed: boolean }) => Promise<string>;
}

/** Adds an entry to either list, and asks first if it covers a whole public provider. */
export function SenderForm({ action, label, verb, add }: Props): VNode {
  const [typed, setTyped] = useState('');
  const [sweeping, setSweeping] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const send = (confirmed: boolean): void => {
    box.current?.focus();
    action.run(async () => {
      const [doubtful] = confirmed ? [] : await call('sweepingEntries', { entries: [typed] });
      setSweeping(doubtful);
      if (doubtful) return '';
      const done = await add({ entries: [typed], confirmed });
      setTyped((now) => (now === typed ? '' : now));
      return done;
    });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    send(false);
  };
  const edit = (text: string): void => {
    setTyped(text);
    setSweeping(undefined);
  };
  return (
    <>
      <form class="across" onSubmit={submit}>
        <input
          ref={box}
          class="grow"
          type="text"
          spellcheck={false}
          aria-label={label}
          placeholder={t('dashAddExample')}
          value={typed}
          onInput={(event) => edit(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={!typed.trim()}>
          {verb}
        </button>
      </form>
      {sweeping && (
        <div class="across" role="alert">
          <span class="grow">{t('dashSweeping', isolated(sweeping))}</span>
          <button type="button" onClick={() => send(true)}>
            {t('dashSweepingConfirm', verb)}
          </button>
        </div>
      )}
    </>
  );
}
