import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { counterpartOf, type MailAccount, mailAccounts } from '../lib/thunderbird-accounts.ts';
import { isolated } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { useLoad } from '../ui/use-call.ts';
import { AddAccount } from './account-add.tsx';
import { STATES } from './account-states.ts';
import { Card, Problem } from './parts.tsx';
import { useLiveCall } from './use-live-call.ts';

const OBSTACLES: Record<string, string> = { pop3: 'dashWelcomePop', local: 'dashWelcomeLocal' };

interface RowProps {
  account: MailAccount;
  /** Junco's account for the same mailbox. */
  live: AccountStatus | undefined;
  onAdded: (text: string) => void;
}

function Row({ account, live, onAdded }: RowProps): VNode {
  const { name, type, address } = account;
  const [adding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  const isImap = type === 'imap';
  const detail = isImap ? address !== name && address : t(OBSTACLES[type] ?? 'dashWelcomeNotImap');
  const state = live && STATES[live.state];
  const cancel = (): void => {
    setAdding(false);
    addButton.current?.focus();
  };
  const added = (text: string): void => {
    setAdding(false);
    onAdded(text);
  };
  return (
    <li class="stack">
      <div class="across">
        <div class="grow">
          <div class="line strong">
            <MailText text={name} />
          </div>
          {detail && (
            <div class="quiet">
              <MailText text={detail} />
            </div>
          )}
        </div>
        {state ? (
          <span class={`dotted ${state.tone}`}>{t(state.text)}</span>
        ) : (
          <span class="quiet">{t(isImap ? 'dashWelcomeUnfiltered' : 'dashWelcomeCannot')}</span>
        )}
        {isImap && !live && (
          <button
            ref={addButton}
            type="button"
            aria-label={t('dashWelcomeAddNamed', isolated(name))}
            aria-expanded={adding}
            onClick={() => setAdding(!adding)}
          >
            {t('dashWelcomeAdd')}
          </button>
        )}
      </div>
      {adding && <AddAccount known={account} onAdded={added} onCancel={cancel} />}
    </li>
  );
}

/** Thunderbird's accounts, and what Junco does for each. */
export function WelcomeAccounts({ status }: { status: Status }): VNode {
  const theirs = useLoad(mailAccounts, 'accounts');
  const ours = useLiveCall(status, 'accountList', {});
  const [outcome, setOutcome] = useState('');
  const outcomeLine = useRef<HTMLParagraphElement>(null);
  const say = (text: string): void => {
    setOutcome(text);
    outcomeLine.current?.focus();
  };
  const liveOf = (account: MailAccount): AccountStatus | undefined => {
    const counterpart = counterpartOf(account, ours.reply ?? []);
    return status.accounts.find(({ name }) => name === counterpart?.name);
  };
  return (
    <Card title={t('dashWelcomeAccounts')}>
      <p ref={outcomeLine} class={outcome ? 'notice' : undefined} role="status" tabIndex={-1}>
        {outcome || t('dashWelcomeAccountsText')}
      </p>
      <Problem text={theirs.error ?? ours.error} />
      <ul class="rows">
        {ours.reply &&
          theirs.reply?.map((account) => (
            <Row key={account.id} account={account} live={liveOf(account)} onAdded={say} />
          ))}
      </ul>
    </Card>
  );
}
