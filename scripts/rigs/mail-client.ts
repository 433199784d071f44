import { createHash } from 'node:crypto';
import { ImapFlow } from 'imapflow';
import { waitFor } from './wait-for.ts';

export interface Login {
  host: string;
  port: number;
  user: string;
  password: string;
}

/** Names a message by its bytes, whatever line ends a server gives it. A rewritten message is not found again. */
export const digestOf = (raw: Buffer) =>
  createHash('sha1').update(raw.toString('latin1').replaceAll('\r', '').trimEnd(), 'latin1').digest('hex');

function succeeded<T>(result: T | false): T {
  if (result === false) throw new Error('The server refused the mail client’s command.');
  return result;
}

/** Plays the person at their mail client. A message is named by its bytes. Await each call before the next. */
export function openMailClient({ host, port, user, password }: Login) {
  let imap: ImapFlow | undefined;

  async function connected() {
    if (imap?.usable) return imap;
    const auth = { user, pass: password };
    imap = new ImapFlow({ host, port, auth, secure: false, doSTARTTLS: false, logger: false, disableAutoIdle: true });
    // A test may stop the server; the next call connects again.
    imap.on('error', () => {});
    await imap.connect();
    return imap;
  }

  async function list(folder: string) {
    const client = await connected();
    const { exists } = await client.mailboxOpen(folder);
    const found = exists > 0 ? await client.fetchAll('1:*', { uid: true, flags: true, source: true }) : [];
    return found.map(({ uid, flags = [], source = Buffer.alloc(0) }) => ({
      uid,
      digest: digestOf(source),
      flags: [...flags].filter((flag) => flag !== '\\Recent').sort(),
    }));
  }

  async function contents() {
    const folders: Record<string, Awaited<ReturnType<typeof list>>> = {};
    for (const { path, flags } of await (await connected()).list()) {
      if (!flags.has('\\Noselect')) folders[path] = await list(path);
    }
    return folders;
  }

  async function actOn<T>(raw: Buffer, folder: string, act: (client: ImapFlow, uid: string) => Promise<T | false>) {
    const digest = digestOf(raw);
    const found = (await list(folder)).find((entry) => entry.digest === digest);
    if (!found) throw new Error(`The message is not in ${folder}.`);
    succeeded(await act(await connected(), String(found.uid)));
  }

  /** Those of `messages` that lie in `folder`. */
  async function among(folder: string, messages: Buffer[]) {
    const digests = new Set((await list(folder)).map(({ digest }) => digest));
    return messages.filter((raw) => digests.has(digestOf(raw)));
  }

  const byUid = { uid: true };
  return {
    connected,
    list,
    among,
    /** What every folder holds, with UIDs and flags. */
    contents,
    async foldersOf(raw: Buffer) {
      const digest = digestOf(raw);
      const folders = Object.entries(await contents());
      return folders.flatMap(([path, held]) => held.filter((entry) => entry.digest === digest).map(() => path));
    },
    sees: (raw: Buffer, folder: string) => waitFor(async () => (await among(folder, [raw])).length === 1),
    async deliver(messages: Buffer[], folder = 'INBOX', { flags = [] as string[], date = new Date() } = {}) {
      for (const raw of messages) succeeded(await (await connected()).append(folder, raw, flags, date));
    },
    drag: (raw: Buffer, from: string, to: string) => actOn(raw, from, (c, uid) => c.messageMove(uid, to, byUid)),
    copy: (raw: Buffer, from: string, to: string) => actOn(raw, from, (c, uid) => c.messageCopy(uid, to, byUid)),
    flag: (raw: Buffer, folder: string, flag: string) =>
      actOn(raw, folder, (c, uid) => c.messageFlagsAdd(uid, [flag], byUid)),
    async empty(folder: string) {
      if ((await list(folder)).length > 0) succeeded(await (await connected()).messageDelete('1:*'));
    },
    close: () => imap?.close(),
  };
}

export type MailClient = ReturnType<typeof openMailClient>;
