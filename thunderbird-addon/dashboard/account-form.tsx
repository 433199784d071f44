import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { FOLDER_USES, type FolderChoice, type FolderUse } from '../../shared/folder-uses.ts';
import { folderName } from '../lib/folder-names.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { Problem } from './parts.tsx';
import { useAction } from './use-action.ts';

interface FormProps {
  submit: string;
  onSubmit: () => Promise<void>;
  onCancel: () => void;
  children: ComponentChildren;
}

/** Puts the focus on its first empty field when it appears, and shows its own failure. */
export function AccountForm({ submit, onSubmit, onCancel, children }: FormProps): VNode {
  const form = useRef<HTMLFormElement>(null);
  const action = useAction();
  useLayoutEffect(() => {
    const first = (selector: string): HTMLElement | null | undefined => form.current?.querySelector(selector);
    (first('input:invalid') ?? first('input, select, button'))?.focus();
  }, []);
  const send = (event: Event): void => {
    event.preventDefault();
    if (!action.busy) action.run(() => onSubmit().then(() => ''));
  };
  return (
    <form ref={form} class="stack account-form" onSubmit={send}>
      {children}
      <Problem text={action.error} />
      <div class="account-buttons">
        <button type="submit" class="primary" aria-disabled={action.busy}>
          {action.busy ? t('dashAcctWorking') : submit}
        </button>
        <button type="button" disabled={action.busy} onClick={onCancel}>
          {t('dashAcctCancel')}
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  type?: 'text' | 'password' | 'number';
}

export function Field({ label, value, onInput, type = 'text' }: FieldProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        {...{ type: type as 'text' }}
        required
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

interface TickProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  required?: boolean;
}

export function Tick({ label, onChange, ...state }: TickProps): VNode {
  return (
    <label class="across">
      <input type="checkbox" {...state} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class="grow">{label}</span>
    </label>
  );
}

interface FolderListProps {
  folders: FolderChoice[];
  onChange: (folders: FolderChoice[]) => void;
}

export function FolderList({ folders, onChange }: FolderListProps): VNode {
  const choose = (path: string, use: FolderUse): void =>
    onChange(folders.map((folder) => (folder.path === path ? { ...folder, use } : folder)));
  return (
    <ul class="rows">
      {folders.map(({ path, use, fixed }) => (
        <li key={path} class="across">
          <span class="grow">
            <MailText text={folderName(path)} />
          </span>
          {fixed ? (
            <span class="quiet">{t(`dashAcctFixed_${fixed}`, t(`dashAcctUse_${use}`))}</span>
          ) : (
            <select
              aria-label={t('dashAcctCountsAs', isolated(folderName(path)))}
              value={use}
              onChange={(event) => choose(path, event.currentTarget.value as FolderUse)}
            >
              {FOLDER_USES.map((option) => (
                <option key={option} value={option}>
                  {t(`dashAcctUse_${option}`)}
                </option>
              ))}
            </select>
          )}
        </li>
      ))}
    </ul>
  );
}

export const usesOf = (folders: FolderChoice[]): { folder: string; use: FolderUse }[] =>
  folders.filter(({ fixed }) => !fixed).map(({ path, use }) => ({ folder: path, use }));
