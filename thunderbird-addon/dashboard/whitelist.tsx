import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Status, WhitelistEntry } from '../../shared/replies.ts';
import type { Requests } from '../../shared/requests.ts';
import { call } from '../lib/agent.ts';
import { inThunderbird } from '../lib/host.ts';
import { t } from '../lib/i18n.ts';
import { getPreferences, setPreferences } from '../lib/preferences.ts';
import { isolated } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { useCall } from '../ui/use-call.ts';
import { BlockList } from './block-list.tsx';
import { Card, Empty, Outcome, Problem } from './parts.tsx';
import { SenderForm } from './sender-form.tsx';
import { type Action, useAction } from './use-action.ts';
import { useLiveCall } from './use-live-call.ts';

const PAGE = 100;

const SOURCES: Record<WhitelistEntry['source'], string> = {
  typed: 'dashSourceTyped',
  sent: 'dashSourceSent',
  'address-book': 'dashSourceAddressBook',
  imported: 'dashSourceImported',
  rescue: 'dashSourceRescue',
};

async function allow(request: Requests['whitelistAdd']): Promise<string> {
  return t('dashAdded', isolated((await call('whitelistAdd', request)).join()));
}

function AddressBookSwitch({ action }: { action: Action }): VNode {
  const [on, setOn] = useState<boolean>();
  useEffect(() => void getPreferences().then(({ addressBooks }) => setOn(addressBooks)), []);
  const toggle = (addressBooks: boolean): void => {
    setOn(addressBooks);
    action.run(async () => {
      await setPreferences({ addressBooks });
      return t(addressBooks ? 'dashAddressBooksOn' : 'dashAddressBooksOff');
    });
  };
  return <Switch on={on} toggle={toggle} text={t('dashAddressBooks')} />;
}

function Switch({ on, toggle, text }: { on?: boolean; toggle: (on: boolean) => void; text: string }): VNode {
  return (
    <label class="across">
      <input
        type="checkbox"
        checked={on ?? false}
        disabled={on === undefined}
        onChange={(event) => toggle(event.currentTarget.checked)}
      />
      {text}
    </label>
  );
}

function RescueSwitch({ action }: { action: Action }): VNode {
  const { reply } = useCall('configGet', {});
  const toggle = (rescueWhitelisted: boolean): void =>
    action.run(async () => {
      await call('configSet', { rescueWhitelisted });
      return t(rescueWhitelisted ? 'dashRescueOn' : 'dashRescueOff');
    });
  return <Switch on={reply?.rescueWhitelisted} toggle={toggle} text={t('dashRescueWhitelisted')} />;
}

function Senders({ entries, action }: { entries: WhitelistEntry[]; action: Action }): VNode {
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(PAGE);
  const searchBox = useRef<HTMLInputElement>(null);
  const wanted = search.trim().toLowerCase();
  const found = entries.filter(({ entry }) => entry.includes(wanted));
  const remove = (entry: string): void => {
    searchBox.current?.focus({ preventScroll: true });
    action.run(async () => {
      await call('whitelistRemove', { entries: [entry] });
      return t('dashRemoved', isolated(entry));
    });
  };
  const narrow = (text: string): void => {
    setSearch(text);
    setShown(PAGE);
  };
  const tools = (
    <>
      <span class="quiet" role="status">
        {wanted ? t('dashProgress', found.length, entries.length) : entries.length.toLocaleString()}
      </span>
      <input
        ref={searchBox}
        type="search"
        aria-label={t('dashSearch')}
        placeholder={t('dashSearch')}
        value={search}
        onInput={(event) => narrow(event.currentTarget.value)}
      />
    </>
  );
  return (
    <Card title={t('dashSenders')} tools={tools}>
      {entries.length === 0 && <Empty title={t('dashNoSenders')} text={t('dashNoSendersText')} />}
      {entries.length > 0 && found.length === 0 && <Empty title={t('dashNoMatch')} text={t('dashNoMatchText')} />}
      {found.length > 0 && (
        <ul class="rows">
          {found.slice(0, shown).map(({ entry, source, suppressed }) => (
            <li key={entry} class={suppressed ? 'across undone' : 'across'}>
              <span class="grow line strong">
                <MailText text={entry} />
              </span>
              <span class="quiet">{t(suppressed ? 'dashSuppressed' : SOURCES[source])}</span>
              <button type="button" aria-label={t('dashRemoveEntry', isolated(entry))} onClick={() => remove(entry)}>
                {t('dashRemove')}
              </button>
            </li>
          ))}
        </ul>
      )}
      {found.length > shown && (
        <div class="across pager">
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            {t('dashShowMore', found.length - shown)}
          </button>
        </div>
      )}
    </Card>
  );
}

export function Whitelist({ status }: { status: Status }): VNode {
  const { reply, error } = useLiveCall(status, 'whitelistList', {});
  const action = useAction();
  return (
    <>
      <p class="lead">{t('dashWhitelistLead')}</p>
      <Card title={t('dashAddTitle')}>
        <SenderForm action={action} label={t('dashAddLabel')} verb={t('dashAdd')} add={allow} />
        {inThunderbird && <AddressBookSwitch action={action} />}
        <RescueSwitch action={action} />
      </Card>
      <BlockList status={status} action={action} />
      <Problem text={error} />
      {reply && <Senders entries={reply} action={action} />}
      <Outcome action={action} />
    </>
  );
}
