import type { ComponentChildren, VNode } from 'preact';
import { printable } from '../../shared/wording.ts';
import { t } from '../lib/i18n.ts';
import { describeProblem } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import type { Action } from './use-action.ts';

export function Problem({ text }: { text: string | null | undefined }): VNode | null {
  return text ? (
    <p class="notice spam" role="alert">
      {describeProblem(text)}
    </p>
  ) : null;
}

/** The live region is always present, since screen readers announce only changes to one that they know. */
export function Outcome({ action, working = '' }: { action: Action; working?: string }): VNode {
  return (
    <div class="toasts">
      <Problem text={action.error} />
      <p class="toast" role="status">
        {action.busy ? working : action.done}
      </p>
    </div>
  );
}

export function Empty({ title, text }: { title: string; text: string }): VNode {
  return (
    <div class="nothing">
      <strong>{title}</strong>
      <p>{text}</p>
    </div>
  );
}

export function MessageName({ subject, sender }: { subject: string; sender: string }): VNode {
  return (
    <div class="grow">
      <div class="line strong">
        <MailText text={subject || t('dashNoSubject')} />
      </div>
      <div class="line quiet">
        <MailText text={sender || t('dashNoSender')} />
      </div>
    </div>
  );
}

export function Card({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}): VNode {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChoose: (value: Value) => void;
}

export function Choice<Value extends string | number>({ label, value, options, onChoose }: ChoiceProps<Value>): VNode {
  return (
    <div class="segments" role="group" aria-label={printable(label)}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChoose(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface AccountFilterProps {
  accounts: { name: string }[];
  /** Empty for all accounts. */
  value: string;
  onChoose: (name: string) => void;
}

export function AccountFilter({ accounts, value, onChoose }: AccountFilterProps): VNode | null {
  if (accounts.length < 2) return null;
  return (
    <select aria-label={t('dashAccount')} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      <option value="">{t('dashAllAccounts')}</option>
      {accounts.map(({ name }) => (
        <option key={name} value={name}>
          {printable(name)}
        </option>
      ))}
    </select>
  );
}
