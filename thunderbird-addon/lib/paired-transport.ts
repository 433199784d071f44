import { JuncoError } from '../../shared/errors.ts';
import { agentClaim, grantClaim, pairingClaim, parseCode, TOKEN_ID_CLAIM } from '../../shared/pairing.ts';
import { announceChange } from './changes.ts';
import { t } from './i18n.ts';
import { ANSWER_WITHIN_MS, LinkError, send, sign, type Transport } from './transport.ts';

interface Pairing {
  port: number;
  token: string;
}

let pairing: Promise<Pairing | undefined> | undefined;

const baseOf = (port: number): string => `http://127.0.0.1:${port}/v1/`;

export function pairedTransport(): Transport {
  messenger.storage.onChanged.addListener((changes) => {
    if ('pairing' in changes) pairing = undefined;
  });
  return async () => {
    const { port, token } = await provenAgent();
    return { base: baseOf(port), token };
  };
}

/** Any program can listen on the port once the agent has left it, so the agent proves itself before every call. */
async function provenAgent(): Promise<Pairing> {
  pairing ??= messenger.storage.local.get('pairing').then((stored) => stored.pairing as Pairing | undefined);
  const paired = await pairing;
  if (!paired) throw new LinkError('unpaired');
  const challenge = crypto.randomUUID();
  const query = new URLSearchParams({ challenge, id: await sign(paired.token, TOKEN_ID_CLAIM) });
  const [response, expected] = await Promise.all([
    send(`${baseOf(paired.port)}proof?${query.toString()}`, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }),
    sign(paired.token, agentClaim(paired.port, challenge)),
  ]);
  if ((await response.text()) !== expected) throw new LinkError('impostor');
  return paired;
}

/** The code itself is never sent: each side only shows that it knows it. */
export async function pair(typed: string): Promise<void> {
  const code = parseCode(typed);
  if (!code) throw new JuncoError(t('pairMalformed'));
  const { port, secret } = code;
  const nonce = crypto.randomUUID();
  const body = JSON.stringify({ nonce, proof: await sign(secret, pairingClaim(port, nonce)), ownToken: true });
  const {
    token = '',
    proof,
    error,
  }: { token?: string; proof?: string; error?: string } = await send(`${baseOf(port)}pair`, {
    method: 'POST',
    body,
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  })
    .then((response) => response.json())
    .catch(() => ({}));
  if (proof !== (await sign(secret, grantClaim(port, nonce, token))))
    throw new JuncoError(error ?? t('pairUnanswered'));
  await messenger.storage.local.set({ pairing: { port, token } });
  pairing = undefined;
  announceChange();
}

/** An agent that is out of reach keeps a token that this add-on no longer has. */
export async function unpair(): Promise<void> {
  try {
    const { port, token } = await provenAgent();
    const headers = { authorization: `Bearer ${token}` };
    await send(`${baseOf(port)}unpair`, { method: 'POST', headers, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
  } finally {
    await messenger.storage.local.remove('pairing');
    pairing = undefined;
    announceChange();
  }
}
