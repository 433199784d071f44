import { once } from 'node:events';
import type { Socket } from 'node:net';
import hoodiecrow from 'hoodiecrow-imap';
import fetchHandlers from 'hoodiecrow-imap/lib/commands/handlers/fetch.js';
import type { Login } from '../rigs/mail-client.ts';
import { LOOPBACK } from '../rigs/system.ts';

const PLUGINS = ['ID', 'IDLE', 'NAMESPACE', 'SPECIAL-USE', 'LITERALPLUS', 'UNSELECT', 'UIDPLUS', 'MOVE'];
const USER = 'you@example.org';
const PASSWORD = 'demo';

// Hoodiecrow holds a message as a string with one character a byte.
const asStored = (raw: Buffer) => raw.toString('latin1').replace(/\r?\n/g, '\r\n');

/** An IMAP server in this process, on loopback, that keeps its mail in memory. */
export async function startServer(archive: Buffer[], junk: Buffer[]) {
  const internaldate = new Date(Date.now() - 86_400_000);
  const holding = (messages: Buffer[]) =>
    messages.map((raw) => ({ raw: asStored(raw), internaldate, flags: ['\\Seen'] }));
  const folders = {
    Archive: { 'special-use': '\\Archive', messages: holding(archive) },
    Junk: { 'special-use': '\\Junk', messages: holding(junk) },
    Sent: { 'special-use': '\\Sent' },
    Trash: { 'special-use': '\\Trash' },
  };
  const imap = hoodiecrow({
    plugins: PLUGINS,
    users: { [USER]: { password: PASSWORD } },
    storage: { INBOX: {}, '': { separator: '/', folders } },
  });
  // Hoodiecrow edits the byte range of a FETCH as it answers, which spoils every message after the first short one.
  imap.fetchHandlers.BODY = imap.fetchHandlers['BODY.PEEK'] = (connection: unknown, message: unknown, query: unknown) =>
    fetchHandlers.BODY(connection, message, structuredClone(query));
  imap.setMaxListeners(0);
  const sockets: Socket[] = [];
  imap.server.on('connection', (socket: Socket) => sockets.push(socket.setNoDelay()));
  await once(imap.server.listen(0, LOOPBACK), 'listening');

  return {
    login: { host: LOOPBACK, port: imap.server.address().port, user: USER, password: PASSWORD } satisfies Login,
    deliver(messages: Buffer[]) {
      for (const raw of messages) imap.appendMessage('INBOX', [], new Date(), asStored(raw));
    },
    close() {
      for (const socket of sockets) socket.destroy();
      imap.close();
    },
  };
}
