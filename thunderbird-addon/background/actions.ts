import { openDashboard } from '../lib/dashboard.ts';
import type { Action } from '../lib/deeds.ts';
import { experiment } from '../lib/experiment.ts';
import { t } from '../lib/i18n.ts';
import { allOf, selectedIn, showsMail } from '../lib/mail.ts';
import { actOn, failure, listenForDeeds, notifyOfTrouble } from './deeds.ts';

// What the context menu and the keyboard shortcuts do.

const MENU: Record<Action, string> = {
  spam: 'commandSpam',
  ham: 'commandHam',
  allow: 'commandAllow',
  block: 'commandBlock',
};

const isAction = (name: string): name is Action => Object.hasOwn(MENU, name);

export async function createMenu(): Promise<void> {
  await messenger.menus.removeAll();
  for (const [id, key] of Object.entries(MENU))
    messenger.menus.create({ id, title: t(key), contexts: ['message_list'] });
}

async function perform(
  action: string,
  tab?: messenger.tabs.Tab,
  chosen?: messenger.messages.MessageList,
): Promise<unknown> {
  if (action === 'dashboard') return openDashboard();
  if (action === 'panel') return experiment ? experiment.togglePanel() : messenger.messageDisplayAction.openPopup();
  const list = chosen ?? (tab?.id !== undefined && showsMail(tab) && (await selectedIn(tab.id)));
  const messages = list ? await allOf(list) : [];
  if (messages.length === 0 || !isAction(action)) return;
  return notifyOfTrouble(await actOn(action, messages));
}

export function act(...args: Parameters<typeof perform>): void {
  perform(...args).catch((error) => notifyOfTrouble(failure(error)));
}

listenForDeeds();
