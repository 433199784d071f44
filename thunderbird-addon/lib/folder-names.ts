import { MINUTE } from '../../shared/time.ts';
import { inThunderbird } from './host.ts';

// Thunderbird has names of its own for special folders, such as "Inbox" for INBOX and "Spam" for Junk.

let special: messenger.folders.MailFolder[] = [];
let loading: { at: number; done: Promise<void> } | undefined;

const junkFolder = (): messenger.folders.MailFolder | undefined =>
  special.find(({ specialUse }) => specialUse?.includes('junk'));

/** Until this has finished, and in a browser, folders have the server's names. */
export async function loadFolderNames(): Promise<void> {
  if (!inThunderbird) return;
  // A new account's folders appear only once Thunderbird has reached its server.
  if (!loading || !junkFolder() || Date.now() - loading.at > MINUTE) {
    const done = messenger.folders.query({}).then((folders) => {
      special = folders.filter(({ specialUse }) => specialUse?.length);
    }, console.error);
    loading = { at: Date.now(), done };
  }
  await loading.done;
}

/** Thunderbird's paths always have slashes, where some servers have dots. */
export function folderName(serverPath: string): string {
  const paths = [`/${serverPath}`, `/${serverPath.replaceAll('.', '/')}`];
  return special.find(({ path }) => path && paths.includes(path))?.name ?? serverPath;
}

export function junkFolderName(): string {
  return junkFolder()?.name ?? 'Junk';
}
