import type { VNode } from 'preact';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { experiment } from '../lib/experiment.ts';
import { inThunderbird } from '../lib/host.ts';
import { t } from '../lib/i18n.ts';
import { describeWhy, formatTime } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { STATES } from './account-states.ts';
import { Activity } from './activity.tsx';
import { OwnFilter } from './own-filter.tsx';
import { Card, Empty, Problem } from './parts.tsx';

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
          {describeWhy(warning)}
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
      {experiment && <OwnFilter status={status} title={t('dashOwnFilter')} />}
      <Activity status={status} />
      {inThunderbird && !experiment && <OwnFilter status={status} title={t('dashOwnFilter')} />}
    </>
  );
}
