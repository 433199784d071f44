import { basename, join } from 'node:path';
import { isDeliveryFolder, isMaildirIn, maildirLetters } from './maildir.ts';
import type { Entry, Tree } from './tree.ts';

/** What mail programs and file managers keep beside mail. */
const NOT_MAIL =
  /^(?:\.|dovecot[.-]|courierimap|(?:__MACOSX|subscriptions|maildirfolder|maildirsize|table_of_contents)$)|\.(?:msf|dat|db|ini|json|html|sqlite|lock|plist|mozmsgs|emlxpart)$/i;

/** Says which of a folder's entries may hold the person's mail. */
function chooserFor(tree: Tree, folder: string, entries: Entry[]): (entry: Entry) => boolean {
  const names = new Set(entries.map(({ name }) => name));
  const has = (name: string): boolean => names.has(name);
  // The rest of a Thunderbird profile has a cache with copies of mail from any folder.
  if (has('prefs.js')) return ({ name }) => name === 'Mail' || name === 'ImapMail';
  // A delivery's name ends in a host name, which may look like any extension.
  if (isDeliveryFolder(folder)) return ({ name }) => !name.startsWith('.') && !maildirLetters(name).includes('T');
  const isMaildir = has('cur') || has('new');
  const isAppleData = has('Messages');
  return ({ name, isFolder }) => {
    // Thunderbird has an index beside each mailbox, whatever that is called.
    if (!isFolder && has(`${name}.msf`)) return true;
    if (!isFolder) return !NOT_MAIL.test(name) && !maildirLetters(name).includes('T');
    if (name === 'Attachments' && isAppleData) return false;
    // Maildir++ names its folders with a leading dot, and Thunderbird keeps articles from feeds like mail.
    if (isMaildir) return name !== 'tmp';
    if (name.startsWith('.')) return isMaildirIn(tree, join(folder, name));
    return !NOT_MAIL.test(name) && !(name === 'Feeds' && basename(folder) === 'Mail');
  };
}

/** The files under a folder that may hold mail, in the order of their names. */
export function* filesIn(tree: Tree, folder: string): Generator<string> {
  const entries = tree.list(folder);
  for (const { name, isFolder } of entries
    .filter(chooserFor(tree, folder, entries))
    .sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (isFolder) yield* filesIn(tree, join(folder, name));
    else yield join(folder, name);
  }
}
