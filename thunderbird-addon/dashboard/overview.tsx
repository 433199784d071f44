import type { VNode } from 'preact';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { printable } from '../../shared/wording.ts';
import { experiment } from '../lib/experiment.ts';
import { inThunderbird } from '../lib/host.ts';
import { t } from '../lib/i18n.ts';
import { formatTime } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { Activity } from './activity.tsx';
import { OwnFilter } from './own-filter.tsx';
import { Card, Empty, Problem } from './parts.tsx';

const STATES: Record<AccountStatus['state'], { text: string; tone: 'ham' | 'unsure' | 'spam' }> = {
  filtering: { text: 'dashStateFiltering', tone: 'ham' },
  'standing-by': { text: 'dashStateStandingBy', tone: 'ham' },
  watching: { text: 'dashStateWatching', tone: 'unsure' },
  connecting: { text: 'dashStateConnecting', tone: 'unsure' },
  training: { text: 'dashStateTraining', tone: 'unsure' },
  retrying: { text: 'dashStateRetrying', tone: 'spam' },
  stopped: { text: 'dashStateStopped', tone: 'spam' },
  'sign-in-failed': { text: 'dashStateSignInFailed', tone: 'spam' },
};

function AccountRow({ name, user, state, training, lastLook, problem, warnings }: AccountStatus): VNode {
  const { text, tone } = STATES[state];
  const details = [user !== name && user, lastLook && t('dashLastLook', formatTime(lastLook))];
  return (
    <li class="stack">
      <div class="across">
        <div class="grow">
          <div class="line strong">
            <MailText text={name} />
          </div>
          <div class="line quiet">
            <MailText text={details.filter(Boolean).join(' · ')} />
          </div>
        </div>
        <span class={`dotted ${tone}`}>{t(text)}</span>
      </div>
      {training && (
        <label class="across quiet">
          <progress class="grow" value={training.done} max={training.total} />
          {t('dashProgress', training.done, training.total)}
        </label>
      )}
      <Problem text={problem} />
      {warnings.map((warning) => (
        <p key={warning} class="notice unsure">
          {printable(warning)}
        </p>
      ))}
    </li>
  );
}

export function Overview({ status }: { status: Status }): VNode {
  const { accounts, lessons } = status;
  return (
    <>
      <p class="lead">{t('dashLearned', lessons.ham, lessons.spam)}</p>
      <Card title={t('dashAccounts')}>
        {accounts.length === 0 ? (
          <Empty title={t('dashNoAccounts')} text={t('dashNoAccountsText')} />
        ) : (
          <ul class="rows">
            {accounts.map((account) => (
              <AccountRow key={account.name} {...account} />
            ))}
          </ul>
        )}
      </Card>
      {/* The store package cannot tell when its advice has been taken, so there it comes last. */}
      {experiment && <OwnFilter />}
      <Activity status={status} />
      {inThunderbird && !experiment && <OwnFilter />}
    </>
  );
}
