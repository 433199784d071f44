import { JuncoError } from '../../shared/errors.ts';
import type { Replies } from '../../shared/replies.ts';
import { call } from '../lib/agent.ts';
import type { Receipt } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { requestsOf } from '../lib/mail.ts';

const LISTS = {
  allow: { list: 'whitelist', tone: 'ham', one: 'panelAllowed', many: 'panelAllowedMany' },
  block: { list: 'blocklist', tone: 'spam', one: 'panelBlocked', many: 'panelBlockedMany' },
} as const;

/** The agent names the senders, since it is its reading of the From line that the lists are matched against. */
export async function listSenders(messageIds: number[], action: keyof typeof LISTS): Promise<Receipt> {
  const { list, tone, one, many } = LISTS[action];
  const replies: Replies['listSenders'][] = [];
  for await (const messages of requestsOf(messageIds)) replies.push(await call('listSenders', { list, messages }));
  const senders = [...new Set(replies.flatMap((reply) => reply.senders))];
  const [refusal] = replies.flatMap(({ refusals }) => refusals);
  if (senders.length === 0) throw new JuncoError(refusal ?? t('deedGone'));
  const changes = replies.map(({ change }) => change).filter(({ added, displaced }) => added[0] ?? displaced[0]);
  return {
    tone,
    title: senders.length === 1 ? t(one) : t(many, senders.length),
    about: senders.join(', '),
    note: refusal,
    undo: changes.length > 0 ? { kind: 'lists', changes } : undefined,
  };
}
