import type { VNode } from 'preact';
import type { Inspection } from '../../shared/replies.ts';
import { printable } from '../../shared/wording.ts';
import type { Action } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { inspectMessage } from '../lib/inspect.ts';
import { describeVerdict } from '../ui/format.ts';
import { MailText } from '../ui/mail-text.tsx';
import { PlainState } from '../ui/plain-state.tsx';
import { useLoad } from '../ui/use-call.ts';
import { Evidence } from './evidence.tsx';
import { Icon } from './icon.tsx';
import type { Act } from './receipt-bar.tsx';
import { ScoreCard } from './score-card.tsx';
import { Timeline } from './timeline.tsx';
import type { Header } from './use-selection.ts';

const SUBJECTS_SHOWN = 8;

const keyOf = (messages: Header[]): string => messages.map(({ id }) => id).join();

async function inspect(messages: Header[]): Promise<{ messages: Header[]; inspection?: Inspection }> {
  const [only, another] = messages;
  if (!only || another) return { messages };
  return { messages, inspection: await inspectMessage(only.id) };
}

export function SelectionView({ selection, act }: { selection: Header[]; act: Act }): VNode | null {
  const { reply, error, reload } = useLoad(() => inspect(selection), keyOf(selection));
  if (error)
    return (
      <PlainState title={t('panelUnscored')} advice={printable(error)}>
        <button type="button" onClick={reload}>
          {t('panelRetry')}
        </button>
      </PlainState>
    );
  if (!reply) return null;
  const { messages, inspection } = reply;
  if (messages.length === 0) return <PlainState title={t('panelNothing')} advice={t('panelNothingAdvice')} />;

  // The last message stays up until the next is scored, and its buttons must not act meanwhile.
  const stale = keyOf(messages) !== keyOf(selection);
  const actIfCurrent: Act = (deed) => {
    if (!stale) act(deed);
  };
  const press = (action: Action, clicks: number): void => {
    // The second half of a double click would land on the next message.
    if (clicks < 2) actIfCurrent({ kind: 'act', action, messageIds: messages.map(({ id }) => id) });
  };
  return (
    <div class="selection" aria-busy={stale}>
      {inspection ? <ScoreCard inspection={inspection} /> : <Several messages={messages} />}
      <div class="actions">
        {(['spam', 'ham'] as const).map((label) => (
          <button type="button" key={label} class={label} onClick={({ detail }) => press(label, detail)}>
            <Icon name={label} />
            {describeVerdict(label)}
          </button>
        ))}
        {inspection?.sender && <SenderButtons inspection={inspection} press={press} />}
      </div>
      {inspection && (
        <>
          <Evidence inspection={inspection} />
          <Timeline inspection={inspection} act={actIfCurrent} />
        </>
      )}
    </div>
  );
}

function SenderButtons(props: { inspection: Inspection; press: (action: Action, clicks: number) => void }): VNode {
  const { blockedBy, whitelistedBy } = props.inspection;
  const button = (action: Action, isListed: boolean, text: string): VNode => (
    <button
      type="button"
      class="sender-button"
      disabled={isListed}
      onClick={({ detail }) => props.press(action, detail)}
    >
      {text}
    </button>
  );
  return (
    <>
      {button('block', Boolean(blockedBy), t(blockedBy ? 'panelIsBlocked' : 'commandBlock'))}
      {button('allow', Boolean(whitelistedBy), t(whitelistedBy ? 'panelIsAllowed' : 'commandAllow'))}
    </>
  );
}

function Several({ messages }: { messages: Header[] }): VNode {
  const more = messages.length - SUBJECTS_SHOWN;
  return (
    <section class="card several">
      <h2 aria-live="polite">{t('panelSeveral', messages.length)}</h2>
      <ul>
        {messages.slice(0, SUBJECTS_SHOWN).map(({ id, subject }) => (
          <li key={id} class="one-line">
            <MailText text={subject || t('panelNoSubject')} />
          </li>
        ))}
      </ul>
      {more > 0 && <p class="muted">{t('panelMore', more)}</p>}
    </section>
  );
}
