import type { Label } from '../../shared/verdict.ts';
import type { ThunderbirdAccount } from '../lib/experiment.ts';
import { type Header, load } from './gecko.ts';
import type { Lifetime } from './lifetime.ts';

// Thunderbird's own junk filter, and its Spam buttons.

const FILTERED_SERVERS = ['imap', 'pop3', 'ews'];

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

/** Reports what the person marks. Thunderbird's own verdicts and keywords from the server have other origins. */
export function watchMarking(lifetime: Lifetime, onMarked: (headers: Header[], label: Label) => void): void {
  const { mfn } = load('MailServices');
  const listener = {
    msgsJunkStatusChanged(headers: Header[]): void {
      const marked = headers.filter((header) => header.getStringProperty('junkscoreorigin') === 'user');
      for (const [label, junkScore] of [
        ['spam', '100'],
        ['ham', '0'],
      ] as const) {
        const labelled = marked.filter((header) => header.getStringProperty('junkscore') === junkScore);
        if (labelled.length > 0) onMarked(labelled, label);
      }
    },
  };
  mfn.addListener(listener, mfn.msgsJunkStatusChanged);
  lifetime.add(() => mfn.removeListener(listener));
}
