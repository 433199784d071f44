import type { Label } from '../../shared/verdict.ts';
import type { SpamMarks, ThunderbirdAccount } from '../lib/experiment.ts';
import { type Header, load, Services } from './gecko.ts';
import type { Lifetime } from './lifetime.ts';

// Thunderbird's own junk filter, and its Spam buttons.

const FILTERED_SERVERS = ['imap', 'pop3', 'ews'];
const PAUSED = 'extensions.junco.ownFilter.pausedIn';
/** Thunderbird's hook for add-ons: a server's folders skip the filter while this is "false" (nsMsgDBFolder.cpp). */
const RUNS_FILTER = 'dobayes.mailnews@mozilla.org#junk';
const JUNK_SCORES = { spam: 100, ham: 0 };

export function accountsWithOwnFilter(): ThunderbirdAccount[] {
  return load('MailServices')
    .accounts.accounts.filter(
      ({ incomingServer: { type, spamSettings } }) => FILTERED_SERVERS.includes(type) && spamSettings.level > 0,
    )
    .map(({ key, incomingServer: { prettyName, username, serverURI } }) => ({
      id: key,
      name: prettyName,
      user: username,
      host: serverURI.slice(serverURI.lastIndexOf('@') + 1),
    }));
}

export function disableOwnFilter(accountId: string): void {
  const server = load('MailServices').accounts.accounts.find(({ key }) => key === accountId)?.incomingServer;
  server?.setIntValue('spamLevel', 0);
  server?.spamSettings.initialize(server);
}

/** Default preferences are never saved, so the person's settings are as they were once the add-on is gone. */
function applyPause(accountIds: string[]): void {
  for (const { key, incomingServer } of load('MailServices').accounts.accounts) {
    const defaults = Services.prefs.getDefaultBranch(`mail.server.${incomingServer.key}.`);
    defaults.setStringPref(RUNS_FILTER, accountIds.includes(key) ? 'false' : '');
  }
}

/** Pauses the filter in these accounts, and lets it run in all others. */
export function pauseOwnFilter(accountIds: string[]): void {
  Services.prefs.setStringPref(PAUSED, accountIds.join());
  applyPause(accountIds);
}

/** Mail may arrive before the agent has said again which accounts it filters. */
export function restorePause(lifetime: Lifetime): void {
  applyPause(Services.prefs.getStringPref(PAUSED, '').split(','));
  lifetime.add(() => applyPause([]));
}

const isMarked = (header: Header, label: Label): boolean =>
  header.getStringProperty('junkscore') === String(JUNK_SCORES[label]);

export function clearSpamMarks(headers: Header[], which: SpamMarks): void {
  for (const header of headers.filter((each) => isMarked(each, 'spam'))) {
    if (which === 'automatic' && header.getStringProperty('junkscoreorigin') !== 'plugin') continue;
    header.folder?.setJunkScoreForMessages([header], JUNK_SCORES.ham, 'filter', -1);
  }
}

/** Reports what the person marks. Thunderbird's own verdicts and keywords from the server have other origins. */
export function watchMarking(lifetime: Lifetime, onMarked: (headers: Header[], label: Label) => void): void {
  const { mfn } = load('MailServices');
  const listener = {
    msgsJunkStatusChanged(headers: Header[]): void {
      const marked = headers.filter((header) => header.getStringProperty('junkscoreorigin') === 'user');
      for (const label of ['spam', 'ham'] as const) {
        const labelled = marked.filter((header) => isMarked(header, label));
        if (labelled.length > 0) onMarked(labelled, label);
      }
    },
  };
  mfn.addListener(listener, mfn.msgsJunkStatusChanged);
  lifetime.add(() => mfn.removeListener(listener));
}
