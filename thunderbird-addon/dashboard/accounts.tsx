import './accounts.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import type { Account } from '../../shared/settings.ts';
import { printable } from '../../shared/wording.ts';
import { signInPlace } from '../lib/dashboard.ts';
import { t } from '../lib/i18n.ts';
import { MailText } from '../ui/mail-text.tsx';
import { AddAccount } from './account-add.tsx';
import { ChooseFolders, type EditProps, Remove, Rename, SignInAgain } from './account-edit.tsx';
import { STATES } from './account-states.ts';
import { Card, Problem } from './parts.tsx';
import { useHash } from './use-hash.ts';
import { useLiveCall } from './use-live-call.ts';

type Editor = (props: EditProps) => VNode;

const EDITORS: [string, Editor][] = [
  ['dashAcctFolders', ChooseFolders],
  ['dashAcctSignInAgain', SignInAgain],
  ['dashAcctRename', Rename],
  ['dashAcctRemove', Remove],
];

function AccountCard({ account, live, onDone }: Omit<EditProps, 'onCancel'> & { live?: AccountStatus }): VNode {
  const [open, setOpen] = useState('');
  const opener = useRef<HTMLElement | null>(null);
  const isWanted = useHash() === signInPlace(account.name);
  useEffect(() => {
    if (!isWanted) return;
    setOpen('dashAcctSignInAgain');
    // So that the same button can lead here again.
    location.replace('#accounts');
  }, [isWanted]);
  const Open = EDITORS.find(([title]) => title === open)?.[1];
  const close = (): void => {
    setOpen('');
    opener.current?.focus();
  };
  const finish = (text: string): void => {
    setOpen('');
    onDone(text);
  };
  const toggle = (title: string, button: HTMLElement): void => {
    opener.current = button;
    setOpen(title === open ? '' : title);
  };
  return (
    <Card title={printable(account.name)} tools={live && <span class="quiet">{t(STATES[live.state].text)}</span>}>
      <p class="quiet account-text">
        <MailText text={account.user} /> · <MailText text={`${account.host}:${account.port}`} />
      </p>
      {live?.training && (
        <progress aria-label={t('dashStateTraining')} value={live.training.done} max={live.training.total || 1} />
      )}
      <Problem text={live?.problem} />
      <div class="account-buttons">
        {EDITORS.map(([title]) => (
          <button
            key={title}
            type="button"
            aria-expanded={title === open}
            onClick={(event) => toggle(title, event.currentTarget)}
          >
            {t(title)}
          </button>
        ))}
      </div>
      {Open && <Open account={account} onDone={finish} onCancel={close} />}
    </Card>
  );
}

export function Accounts({ status }: { status: Status }): VNode {
  const { reply, error } = useLiveCall(status, 'accountList', {});
  const [adding, setAdding] = useState(false);
  const [outcome, setOutcome] = useState('');
  const outcomeLine = useRef<HTMLParagraphElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  // A renamed or removed account takes its buttons with it, so the focus goes to what happened.
  const say = (text: string): void => {
    setOutcome(text);
    outcomeLine.current?.focus();
  };
  const added = (text: string): void => {
    setAdding(false);
    say(text);
  };
  const cancel = (): void => {
    setAdding(false);
    addButton.current?.focus();
  };
  const toggle = (
    <button ref={addButton} type="button" aria-expanded={adding} onClick={() => setAdding(!adding)}>
      {t('dashAcctAdd')}
    </button>
  );
  return (
    <>
      <p class="lead">{t('dashAcctLead')}</p>
      <p ref={outcomeLine} class={outcome ? 'notice' : undefined} role="status" tabIndex={-1}>
        {outcome}
      </p>
      <Problem text={error} />
      {reply?.map((account: Account) => (
        <AccountCard
          key={account.name}
          account={account}
          live={status.accounts.find(({ name }) => name === account.name)}
          onDone={say}
        />
      ))}
      <Card title={t('dashAcctNew')} tools={toggle}>
        {adding && <AddAccount onAdded={added} onCancel={cancel} />}
      </Card>
    </>
  );
}
