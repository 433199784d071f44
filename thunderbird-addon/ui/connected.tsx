import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { printable } from '../../shared/wording.ts';
import { checkLink } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { isolated } from './format.ts';
import { PairingForm } from './pairing-form.tsx';
import { PlainState } from './plain-state.tsx';
import { useLoad } from './use-call.ts';

const POLL_MS = { ready: 5000, otherwise: 1500 };

interface Props {
  children: (status: Status) => ComponentChildren;
  /** Goes around the advice. */
  frame?: (advice: VNode) => VNode;
}

/** Shows its children while the paired agent answers, and otherwise what to do about it. */
export function Connected({ children, frame = (advice) => advice }: Props): VNode | null {
  const { reply: link, reload } = useLoad(checkLink, 'link');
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
    </PlainState>,
  );
}

function troubleOf({ name, state, problem }: AccountStatus): string[] {
  if (state === 'sign-in-failed') return [t('uiSignInFailed', isolated(name), printable(problem ?? ''))];
  return problem ? [t('uiAccountProblem', isolated(name), printable(problem))] : [];
}

function Notices({ status: { problems, warnings, accounts, needs } }: { status: Status }): VNode | null {
  const troubles = [...[...problems, ...warnings].map(printable), ...accounts.flatMap(troubleOf)];
  const learning = needs.ham > 0 || needs.spam > 0;
  const lacking = needs.ham === 0 ? 'spam' : needs.spam === 0 ? 'ham' : 'both';
  if (troubles.length === 0 && !learning) return null;
  return (
    <div class="notices" role="status">
      {troubles.map((trouble) => (
        <p key={trouble} class="notice unsure">
          {trouble}
        </p>
      ))}
      {learning && <p class="notice">{t(`uiNeeds_${lacking}`, needs.ham, needs.spam)}</p>}
    </div>
  );
}
