import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { BlockEntry, Status } from '../../shared/replies.ts';
import type { Requests } from '../../shared/requests.ts';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { Card, Problem } from './parts.tsx';
import { SenderForm } from './sender-form.tsx';
import type { Action } from './use-action.ts';
import { useLiveCall } from './use-live-call.ts';

const SOURCES: Record<BlockEntry['source'], string> = {
  typed: 'dashBlockTyped',
  newsletter: 'dashBlockNewsletter',
};

async function block(request: Requests['blockAdd']): Promise<string> {
  const { entries, unlisted } = await call('blockAdd', request);
  return t(unlisted.length > 0 ? 'dashBlockedAndUnlisted' : 'dashBlockAdded', isolated(entries.join()));
}

async function unblock(entry: string): Promise<string> {
  await call('blockRemove', { entries: [entry] });
  return t('dashNotBlocked', isolated(entry));
}

function Sender({ entry, remark }: { entry: string; remark: string }): VNode {
  return (
    <div class="grow">
      <div class="line strong">
        <MailText text={entry} />
      </div>
      <div class="quiet">{remark}</div>
    </div>
  );
}

export function BlockList({ status, action }: { status: Status; action: Action }): VNode {
  const { reply, error } = useLiveCall(status, 'blockList', {});
  const lead = useRef<HTMLParagraphElement>(null);
  const button = (key: string, entry: string, work: () => Promise<string>): VNode => {
    const press = (): void => {
      // The row is about to go, and would take the focus with it.
      lead.current?.focus({ preventScroll: true });
      action.run(work);
    };
    return (
      <button type="button" aria-label={`${t(key)} ${isolated(entry)}`} onClick={press}>
        {t(key)}
      </button>
    );
  };
  return (
    <Card title={t('dashBlockTitle')}>
      <p ref={lead} class="quiet" tabIndex={-1}>
        {t('dashBlockLead')}
      </p>
      <SenderForm action={action} label={t('dashBlockLabel')} verb={t('dashBlock')} add={block} />
      <Problem text={error} />
      {reply && reply.offers.length + reply.entries.length > 0 && (
        <ul class="rows">
          {reply.offers.map((entry) => (
            <li key={entry} class="across">
              <Sender entry={entry} remark={t('dashBlockOffer')} />
              {button('dashBlock', entry, () => block({ entries: [entry] }))}
              {button('dashBlockDecline', entry, () => unblock(entry))}
            </li>
          ))}
          {reply.entries.map(({ entry, source }) => (
            <li key={entry} class="across">
              <Sender entry={entry} remark={t(SOURCES[source])} />
              {button('dashUnblock', entry, () => unblock(entry))}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
