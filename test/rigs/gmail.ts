import { once } from 'node:events';
import type { Socket } from 'node:net';
import hoodiecrow from 'hoodiecrow-imap';
import fetchHandlers from 'hoodiecrow-imap/lib/commands/handlers/fetch.js';
import type { Login } from '../../scripts/rigs/mail-client.ts';
import { LOOPBACK } from '../../scripts/rigs/system.ts';
import { READER } from './messages.ts';

const PLUGINS = ['ID', 'IDLE', 'NAMESPACE', 'SPECIAL-USE', 'LITERALPLUS', 'UIDPLUS', 'MOVE', 'X-GM-EXT-1'];
const PASSWORD = 'app password';
/** As a German account names them. */
const SYSTEM_FOLDERS = {
  '\\All': 'Alle Nachrichten',
  '\\Junk': 'Spamverdacht',
  '\\Trash': 'Papierkorb',
  '\\Sent': 'Gesendet',
  '\\Drafts': 'Entw&APw-rfe',
  '\\Important': 'Wichtig',
};

interface Entry {
  raw: string;
}

/**
 * Hoodiecrow made to behave as Gmail does: a message has labels, each folder is a view of one label, and Spam and
 * Trash hide a message from every other folder.
 */
export async function startGmail({ labels: ownLabels = ['Work', 'Family'], hidden = [] as string[] } = {}) {
  const shown = Object.entries(SYSTEM_FOLDERS).filter(([use]) => !hidden.includes(use));
  const system = Object.fromEntries(shown.map(([use, name]) => [name, { 'special-use': use }]));
  const folders = {
    ...Object.fromEntries(ownLabels.map((label) => [label, {}])),
    '[Google Mail]': { flags: ['\\Noselect'], folders: system },
  };
  const imap = hoodiecrow({
    plugins: PLUGINS,
    users: { [READER]: { password: PASSWORD } },
    storage: { INBOX: {}, '': { separator: '/', folders } },
  });
  const views = new Map([
    ['INBOX', '\\Inbox'],
    ...ownLabels.map((label) => [label, label] as const),
    ...shown.map(([use, name]) => [`[Google Mail]/${name}`, use === '\\Drafts' ? '\\Draft' : use] as const),
  ]);
  const mail = new Map<string, { labels: string[]; date: Date }>();

  function isIn(view: string, labels: string[]) {
    const bin = labels.find((label) => label === '\\Junk' || label === '\\Trash');
    return bin ? view === bin : view === '\\All' || labels.includes(view);
  }

  function show(raw: string, labels: string[], paths = [...views.keys()]) {
    const date = mail.get(raw)?.date ?? new Date();
    mail.set(raw, { labels, date });
    for (const path of paths) {
      const folder = imap.getMailbox(path);
      const index = folder.messages.findIndex((entry: Entry) => entry.raw === raw);
      const belongs = isIn(views.get(path) ?? '', labels);
      if (belongs && index < 0) imap.appendMessage(folder, [], date, raw);
      if (belongs || index < 0) continue;
      folder.messages.splice(index, 1);
      imap.notify({ tag: '*', attributes: [index + 1, { type: 'ATOM', value: 'EXPUNGE' }] }, folder);
    }
  }

  imap.registerCapability('X-GM-EXT-1');
  // Gmail leaves out the label of the folder that is open.
  imap.fetchHandlers['X-GM-LABELS'] = ({ selectedMailbox }: { selectedMailbox: { path: string } }, { raw }: Entry) =>
    mail.get(raw)?.labels.filter((label) => label !== views.get(selectedMailbox.path));
  // Hoodiecrow edits the byte range of a FETCH as it answers.
  imap.fetchHandlers.BODY = imap.fetchHandlers['BODY.PEEK'] = (connection: unknown, entry: unknown, query: unknown) =>
    fetchHandlers.BODY(connection, entry, structuredClone(query));
  const move = imap.getCommandHandler('UID MOVE');
  imap.setCommandHandler('UID MOVE', (...command: unknown[]) => {
    move(...command);
    const spam: Entry[] = imap.getMailbox(`[Google Mail]/${SYSTEM_FOLDERS['\\Junk']}`)?.messages ?? [];
    for (const { raw } of spam) show(raw, ['\\Junk']);
  });
  imap.setMaxListeners(0);
  const sockets: Socket[] = [];
  imap.server.on('connection', (socket: Socket) => sockets.push(socket.setNoDelay()));
  await once(imap.server.listen(0, LOOPBACK), 'listening');

  return {
    login: { host: LOOPBACK, port: imap.server.address().port, user: READER, password: PASSWORD } satisfies Login,
    /** Delivers a message, or relabels it as the web client does. With no label it is archived. */
    label: (raw: Buffer, ...labels: string[]) => show(raw.toString('latin1'), labels),
    /** A delivery that the inbox does not show until `label` is called. */
    showInAllMailFirst: (raw: Buffer) =>
      show(raw.toString('latin1'), ['\\Inbox'], [`[Google Mail]/${SYSTEM_FOLDERS['\\All']}`]),
    labelsOf: (raw: Buffer) => mail.get(raw.toString('latin1'))?.labels,
    paths: () => Object.keys(imap.folderCache),
    bytesSent: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    close() {
      for (const socket of sockets) socket.destroy();
      imap.close();
    },
  };
}
