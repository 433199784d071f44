import { UNSURE_KEYWORD } from '../../shared/verdict.ts';
import { LinkError } from '../lib/transport.ts';
import { onChange } from '../lib/changes.ts';
import { openDashboard, WELCOME_PLACE } from '../lib/dashboard.ts';
import { loadFolderNames } from '../lib/folder-names.ts';
import { t } from '../lib/i18n.ts';
import { showsMail } from '../lib/mail.ts';
import { act, createMenu } from './actions.ts';
import { contacts, sendAddressBooks } from './address-books.ts';
import { COLOURS, showReviewCount, showScore } from './badges.ts';
import { linkExperiment } from './experiment-link.ts';
import { pauseOwnFilterWhereFiltered } from './own-filter.ts';
import { matchTagToTheme } from './unsure-tag.ts';

// Thunderbird puts this page to sleep, and wakes it only for listeners that were added at the top level.

const SETTLE_MS = 500;

/** The pages say when the agent is out of reach, so that is no error here. */
function quietly(work: Promise<unknown>): void {
  work.catch((error) => error instanceof LinkError || console.error(error));
}

function settled(work: () => Promise<unknown>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => quietly(work()), SETTLE_MS);
  };
}

/** Thunderbird shows an IMAP keyword only if a tag has it as its key. */
async function createTag(): Promise<void> {
  const tags = await messenger.messages.tags.list();
  if (tags.some(({ key }) => key === UNSURE_KEYWORD)) return;
  await messenger.messages.tags.create(UNSURE_KEYWORD, t('tagUnsure'), COLOURS.unsure);
}

/** A change made while the agent is stopped is sent once it is back. */
async function syncAddressBooks(): Promise<void> {
  if (!(await messenger.storage.local.get('addressBooksDue')).addressBooksDue) return;
  await messenger.storage.local.set({ addressBooksDue: false });
  await sendAddressBooks().catch(async (error) => {
    await messenger.storage.local.set({ addressBooksDue: true });
    throw error;
  });
}

const addressBooksChanged = settled(() =>
  messenger.storage.local.set({ addressBooksDue: true }).then(syncAddressBooks),
);
const recount = settled(showReviewCount);
const rescore = settled(async () => {
  for (const tab of await messenger.tabs.query({ active: true })) {
    if (tab.id !== undefined && showsMail(tab)) await showScore(tab.id);
  }
});

function start(): void {
  for (const work of [createMenu(), createTag(), showReviewCount()]) quietly(work);
  messenger.alarms.create({ periodInMinutes: 1 });
  addressBooksChanged();
}

messenger.runtime.onInstalled.addListener(({ reason }) => {
  start();
  if (reason === 'install') quietly(openDashboard(WELCOME_PLACE));
});
messenger.runtime.onStartup.addListener(start);
messenger.alarms.onAlarm.addListener(() => {
  recount();
  quietly(syncAddressBooks());
});
messenger.storage.onChanged.addListener((changes) => {
  if ('pairing' in changes || 'addressBooks' in changes) addressBooksChanged();
});
for (const event of [contacts.onCreated, contacts.onUpdated, contacts.onDeleted, messenger.addressBooks.onDeleted]) {
  event.addListener(addressBooksChanged);
}
messenger.messageDisplay.onMessagesDisplayed.addListener(({ id }) => id === undefined || quietly(showScore(id)));
messenger.messages.onNewMailReceived.addListener(recount);
messenger.menus.onClicked.addListener(({ menuItemId, selectedMessages }, tab) =>
  act(String(menuItemId), tab, selectedMessages),
);
messenger.commands.onCommand.addListener((command, tab) => act(command, tab));
// Only the full package has this button.
messenger.action?.onClicked.addListener(() => act('panel'));
onChange(() => {
  recount();
  rescore();
});
linkExperiment();
pauseOwnFilterWhereFiltered();
matchTagToTheme();
quietly(loadFolderNames());
