import { JuncoError } from '../../shared/errors.ts';
import { API_LEVEL, API_VERSION } from '../../shared/pairing.ts';
import type { Call, Replies, Status } from '../../shared/replies.ts';
import { browserTransport } from './browser-transport.ts';
import { inThunderbird } from './host.ts';
import { pairedTransport } from './paired-transport.ts';
import { LinkError, NO_ANSWER, send, type Trouble } from './transport.ts';

export type Link = { state: 'ready'; status: Status } | { state: Trouble | 'mismatch' };

const findAgent = inThunderbird ? pairedTransport() : browserTransport();

export const call: Call = async (name, request) => {
  const { base, token } = await findAgent();
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await send(base + name, { method: 'POST', headers, body: JSON.stringify(request) });
  const reply: unknown = await response.json();
  if (!response.ok) throw new JuncoError((reply as { error: string }).error);
  return reply as Replies[typeof name];
};

export async function checkLink(): Promise<Link> {
  try {
    const status = await call('status', {});
    const isUnderstood = status.apiVersion === API_VERSION && status.apiLevel >= API_LEVEL;
    return isUnderstood ? { state: 'ready', status } : { state: 'mismatch' };
  } catch (error) {
    return { state: error instanceof LinkError ? error.state : NO_ANSWER };
  }
}
