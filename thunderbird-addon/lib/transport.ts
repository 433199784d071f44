import { JuncoError } from '../../shared/errors.ts';
import { inThunderbird } from './host.ts';
import { t } from './i18n.ts';

export const ANSWER_WITHIN_MS = 10_000;

/** Finds the agent, has it prove itself, and says where a call goes and with which token. */
export type Transport = () => Promise<{ base: string; token: string }>;

const TROUBLE_KEYS = {
  unpaired: 'linkUnpaired',
  stopped: 'linkStopped',
  impostor: 'linkImpostor',
  signedOut: 'uiTitle_signedOut',
  spentLink: 'uiTitle_spentLink',
  unreachable: 'uiTitle_unreachable',
};
export type Trouble = keyof typeof TROUBLE_KEYS;

export class LinkError extends JuncoError {
  constructor(readonly state: Trouble) {
    super(t(TROUBLE_KEYS[state]));
  }
}

/** Behind a tunnel, silence does not show that the agent has stopped. */
export const NO_ANSWER: Trouble = inThunderbird ? 'stopped' : 'unreachable';

export async function sign(key: string, claim: string): Promise<string> {
  const bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const hmac = await crypto.subtle.importKey('raw', bytes(key), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const signature = new Uint8Array(await crypto.subtle.sign('HMAC', hmac, bytes(claim)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function send(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, cache: 'no-store', credentials: 'omit', redirect: 'error' }).catch(() => {
    throw new LinkError(NO_ANSWER);
  });
}
