import { type DashboardSession, LINK_FRAGMENT, sessionClaim } from '../../shared/dashboard.ts';
import { announceChange } from './changes.ts';
import { ANSWER_WITHIN_MS, LinkError, send, sign, type Transport } from './transport.ts';

/** Session storage belongs to one tab and one port, and lasts through a reload. */
const STORED = 'junco-session';

export function browserTransport(): Transport {
  let key: string | undefined;
  let signingIn: Promise<void> | undefined;
  let linkRefused = false;

  function takeKey(): void {
    if (!location.hash.startsWith(LINK_FRAGMENT)) return;
    key = location.hash.slice(LINK_FRAGMENT.length);
    history.replaceState(null, '', location.pathname);
    announceChange();
  }

  async function signIn(body: string): Promise<void> {
    const response = await send('sign-in', { method: 'POST', body });
    linkRefused = !response.ok;
    if (response.ok) sessionStorage.setItem(STORED, await response.text());
    key = undefined;
  }

  takeKey();
  // Pasting a new link into this tab does not reload it.
  addEventListener('hashchange', takeKey);

  return async () => {
    if (key !== undefined) await (signingIn ??= signIn(key).finally(() => (signingIn = undefined)));
    const session = JSON.parse(sessionStorage.getItem(STORED) ?? 'null') as DashboardSession | null;
    if (session && (await agentKnows(session))) {
      linkRefused = false;
      return { base: 'call/', token: session.token };
    }
    throw new LinkError(linkRefused ? 'spentLink' : 'signedOut');
  };
}

/** Any program can listen on the port once the agent or a tunnel has left it, and a call may hold a password. */
async function agentKnows({ id, token }: DashboardSession): Promise<boolean> {
  const challenge = crypto.randomUUID();
  const response = await send(`proof?session=${id}&challenge=${challenge}`, {
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  });
  return (await response.text()) === (await sign(token, sessionClaim(challenge)));
}
