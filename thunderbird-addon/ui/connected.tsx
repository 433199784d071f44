import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { checkLink, type Link } from '../lib/agent.ts';
import { loadFolderNames } from '../lib/folder-names.ts';
import { inThunderbird } from '../lib/host.ts';
import { t } from '../lib/i18n.ts';
import { describeProblem, isolated } from './format.ts';
import { PairingForm } from './pairing-form.tsx';
import { PlainState } from './plain-state.tsx';
import { SignInNotice } from './sign-in-notice.tsx';
import { UnpairButton } from './unpair-button.tsx';
import { useLoad } from './use-call.ts';

const POLL_MS = { ready: 5000, otherwise: 1500 };
const CAN_UNPAIR: Link['state'][] = ['stopped', 'impostor', 'mismatch'];

interface Props {
  children: (status: Status) => ComponentChildren;
  /** Goes around the advice. */
  frame?: (advice: VNode) => VNode;
}

const prepare = async (): Promise<Link> => (await Promise.all([checkLink(), loadFolderNames()]))[0];

/** Shows its children while the paired agent answers, and otherwise what to do about it. */
export function Connected({ children, frame = (advice) => advice }: Props): VNode | null {
  const { reply: link, reload } = useLoad(prepare, 'link');
  useEffect(() => {
    const timer = link && setTimeout(reload, link.state === 'ready' ? POLL_MS.ready : POLL_MS.otherwise);
    return () => clearTimeout(timer);
  }, [link, reload]);

  if (!link) return null;
  if (link.state === 'ready')
    return (
      <>
        <Notices status={link.status} />
        {children(link.status)}
      </>
    );
  return frame(
    <PlainState title={t(`uiTitle_${link.state}`)} advice={t(`uiAdvice_${link.state}`)}>
      {(link.state === 'unpaired' || link.state === 'impostor') && <PairingForm />}
      {link.state === 'stopped' && (
        <details>
          <summary>{t('uiPairAgain')}</summary>
          <PairingForm />
        </details>
      )}
      {CAN_UNPAIR.includes(link.state) && inThunderbird && <UnpairButton />}
    </PlainState>,
  );
}

function troubleOf({ name, state, problem }: AccountStatus): string[] {
  return problem && state !== 'sign-in-failed' ? [t('uiAccountProblem', isolated(name), describeProblem(problem))] : [];
}

function Notices({ status: { problems, warnings, accounts, needs } }: { status: Status }): VNode | null {
  const troubles = [...[...problems, ...warnings].map(describeProblem), ...accounts.flatMap(troubleOf)];
  const refused = accounts.filter(({ state }) => state === 'sign-in-failed');
  const learning = needs.ham > 0 || needs.spam > 0;
  const lacking = needs.ham === 0 ? 'spam' : needs.spam === 0 ? 'ham' : 'both';
  if (troubles.length === 0 && refused.length === 0 && !learning) return null;
  return (
    <div class="notices" role="status">
      {refused.map(({ name, problem }) => (
        <SignInNotice key={name} account={name} problem={problem ?? ''} />
      ))}
      {troubles.map((trouble) => (
        <p key={trouble} class="notice unsure">
          {trouble}
        </p>
      ))}
      {learning && <p class="notice">{t(`uiNeeds_${lacking}`, needs.ham, needs.spam)}</p>}
    </div>
  );
}
