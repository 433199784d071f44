import type { VNode } from 'preact';
import type { TuningMessage } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';
import { t } from '../lib/i18n.ts';
import { formatTime } from '../ui/format.ts';
import { ScorePill } from '../ui/score-pill.tsx';
import { useCall } from '../ui/use-call.ts';
import { MessageName, Problem } from './parts.tsx';

interface ListProps {
  title: string;
  label: Label;
  total: number;
  messages: TuningMessage[];
}

function List({ title, label, total, messages }: ListProps): VNode | null {
  if (total === 0) return null;
  return (
    <details open={label === 'ham'}>
      <summary>{t(title, total)}</summary>
      <ul class="rows">
        {messages.map((message) => (
          <li key={message.identity} class="across">
            <ScorePill score={message.score} verdict={label} />
            <MessageName {...message} />
            <span class="aside quiet">{formatTime(message.date)}</span>
          </li>
        ))}
      </ul>
      {messages.length > 0 && total > messages.length && (
        <p class="quiet">{t('dashTuningMore', total - messages.length)}</p>
      )}
    </details>
  );
}

interface MistakesProps {
  account: string | undefined;
  caution: number;
  hamMoved: number;
  spamMissed: number;
}

/** The messages that a caution would have put on the wrong side. */
export function Mistakes({ account, caution, hamMoved, spamMissed }: MistakesProps): VNode {
  const { reply, error } = useCall('tuningMessages', { account, caution });
  return (
    <>
      <p class="quiet">{t('dashTuningTrial')}</p>
      <Problem text={error} />
      <List title="dashTuningHamMoved" label="ham" total={hamMoved} messages={reply?.hamMoved ?? []} />
      <List title="dashTuningSpamMissed" label="spam" total={spamMissed} messages={reply?.spamMissed ?? []} />
    </>
  );
}
