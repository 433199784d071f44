import type { Verdict } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { dashboardSpace } from '../lib/dashboard.ts';
import { t } from '../lib/i18n.ts';
import { inspectMessage, scoreToShow } from '../lib/inspect.ts';
import { selectedIn } from '../lib/mail.ts';

export const COLOURS: Record<Exclude<Verdict, 'ham'>, string> = { unsure: '#b45309', spam: '#dc2626' };

const latest = new Map<number, symbol>();

async function updateButton(tabId: number): Promise<void> {
  const turn = Symbol();
  latest.set(tabId, turn);
  const button = messenger.messageDisplayAction;
  await Promise.all([button.setBadgeText({ tabId, text: '' }), button.setTitle({ tabId, title: null })]);
  // The message may move away, or its tab close, while it is read. The panel reports other failures.
  const inspection = await selectedIn(tabId)
    .then(({ messages: [message, another] }) => (message && !another ? inspectMessage(message.id) : null))
    .catch(() => null);
  if (latest.get(tabId) !== turn || !inspection) return;
  latest.delete(tabId);
  const { verdict } = scoreToShow(inspection);
  const score = Math.round(inspection.score);
  await Promise.all([
    button.setTitle({ tabId, title: t('badgeTitle', score) }),
    verdict !== 'ham' && button.setBadgeText({ tabId, text: String(score) }),
    verdict !== 'ham' && button.setBadgeBackgroundColor({ tabId, color: COLOURS[verdict] }),
  ]);
}

/** Puts the displayed message's score on its toolbar button. Good mail has it only in the tooltip. */
export async function showScore(tabId: number): Promise<void> {
  try {
    await updateButton(tabId);
  } catch (error) {
    const isOpen = (await messenger.tabs.query({})).some(({ id }) => id === tabId);
    if (isOpen) throw error;
  }
}

/** The number of messages to review, or an exclamation mark when mail is not being filtered. */
export async function showReviewCount(): Promise<void> {
  const badge = await Promise.all([call('status', {}), call('review', { limit: 0 })]).then(
    ([{ accounts }, { total }]) => (accounts.some(({ problem }) => problem) ? null : total),
    () => null,
  );
  const properties = {
    badgeText: badge === null ? '!' : badge === 0 ? '' : String(badge),
    badgeBackgroundColor: COLOURS[badge === null ? 'spam' : 'unsure'],
  };
  await messenger.spaces.update(await dashboardSpace(), properties);
}
