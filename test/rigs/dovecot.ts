import { type ChildProcess, execFileSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { Login } from '../../scripts/rigs/mail-client.ts';
import { freePort, hasEnded, LOOPBACK, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { accepts, killServer, spawnServer } from './server-process.ts';

export interface DovecotOptions {
  /** Replaces what the server advertises, to stand in for an older one. */
  capabilities?: string;
  /** Each folder besides INBOX, with its special use or null. */
  mailboxes?: Record<string, string | null>;
  /** A namespace prefix, such as `INBOX.`. */
  prefix?: string;
  /** Adds the virtual folder `Views.Inbox`, which shows the inbox's own messages. */
  inboxView?: boolean;
  /** Adds the virtual folder `Views.All`, which shows every folder, Junk and Trash too, and has no special use. */
  allMailView?: boolean;
  /** Appended to dovecot.conf, so it overrides the rest. */
  config?: string;
}

export interface SeedOptions {
  /** The INTERNALDATE. By default an hour ago. */
  date?: Date;
  flags?: (keyof typeof FLAG_LETTERS)[];
}

export const USUAL_MAILBOXES = { Junk: '\\Junk', Sent: '\\Sent', Trash: '\\Trash', Drafts: '\\Drafts', Projects: null };
const FLAG_LETTERS = { '\\Draft': 'D', '\\Flagged': 'F', '\\Answered': 'R', '\\Seen': 'S', '\\Deleted': 'T' };
const PASSWORD = 'correct horse';

const me = userInfo();
const isRoot = me.uid === 0;
// Dovecot refuses to keep mail as root.
const owner = isRoot ? { uid: 65_534, gid: 65_534 } : me;

function configFor(folder: string, port: number, options: DovecotOptions) {
  const { capabilities = '', mailboxes = USUAL_MAILBOXES, prefix = '', config = '' } = options;
  const folders = Object.entries(mailboxes).map(
    ([name, use]) => `mailbox "${name}" {\nauto = subscribe\nspecial_use = ${use ?? ''}\n}`,
  );
  const unprivileged = () => `default_internal_user = ${me.username}
    default_internal_group = ${execFileSync('id', ['-gn'], { encoding: 'utf8' }).trim()}
    default_login_user = ${me.username}`;
  const views = `mail_plugins = virtual
    namespace views {
      prefix = Views.
      separator = .
      location = virtual:${folder}/views:INDEX=~/views
    }`;
  return `
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/dovecot.log
    protocols = imap
    listen = ${LOOPBACK}
    ssl = no
    disable_plaintext_auth = no
    auth_failure_delay = 0
    first_valid_uid = 1
    mail_location = maildir:~/Maildir
    mail_fsync = never
    mail_max_userip_connections = 0
    imap_capability = ${capabilities}
    ${isRoot ? '' : unprivileged()}
    passdb {
      driver = passwd-file
      args = ${folder}/passwd
    }
    userdb {
      driver = static
      args = uid=${owner.uid} gid=${owner.gid} home=${folder}/home/%u
    }
    namespace inbox {
      inbox = yes
      prefix = ${prefix}
      ${folders.join('\n')}
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${port}
      }
      inet_listener imaps {
        port = 0
      }
    }
    service anvil {
      chroot =
      unix_listener anvil-auth-penalty {
        mode = 0
      }
    }
    ${options.inboxView || options.allMailView ? views : ''}
    ${config}
  `;
}

function makeMailFolder(path: string) {
  if (existsSync(path)) return;
  makeMailFolder(dirname(path));
  mkdirSync(path);
  chownSync(path, owner.uid, owner.gid);
}

/** A real Dovecot on a free loopback port, with its files in a temporary folder. */
export async function startDovecot(options: DovecotOptions = {}) {
  const folder = makeTemporaryFolder('dovecot');
  const port = await freePort();
  const users = ['reader@example.org', 'second@example.org', 'third@example.org'];
  chmodSync(folder, 0o755);
  makeMailFolder(join(folder, 'home'));
  function addView(name: string, pattern: string) {
    makeMailFolder(join(folder, 'views', name));
    writeFileSync(join(folder, 'views', name, 'dovecot-virtual'), `${pattern}\n  all\n`);
  }
  if (options.inboxView) addView('Inbox', 'INBOX');
  if (options.allMailView) addView('All', '*');
  writeFileSync(join(folder, 'passwd'), users.map((user) => `${user}:{PLAIN}${PASSWORD}\n`).join(''));
  writeFileSync(join(folder, 'dovecot.conf'), configFor(folder, port, options));
  let master: ChildProcess;
  let seeded = 0;

  const dovecot = {
    port,
    folder,
    /** The first is the READER of the fixture messages. */
    logins: users.map((user): Login => ({ host: LOOPBACK, port, user, password: PASSWORD })) as [Login, Login, Login],
    log: () => readFileSync(join(folder, 'dovecot.log'), 'utf8'),

    /** Writes Maildir files, far quicker than APPEND. `mailbox` is an ASCII name without the namespace prefix. */
    seed({ user }: Login, mailbox: string, messages: Buffer[], seedOptions: SeedOptions = {}) {
      const { date = new Date(Date.now() - 3_600_000), flags = [] } = seedOptions;
      const maildir = join(folder, 'home', user, 'Maildir', mailbox === 'INBOX' ? '' : `.${mailbox}`);
      for (const part of ['cur', 'new', 'tmp']) makeMailFolder(join(maildir, part));
      const letters = flags.map((flag) => FLAG_LETTERS[flag]).sort();
      for (const raw of messages) {
        const name = `${1_000_000_000 + seeded++}.seed`;
        const draft = join(maildir, 'tmp', name);
        writeFileSync(draft, raw);
        chownSync(draft, owner.uid, owner.gid);
        utimesSync(draft, date, date);
        renameSync(draft, join(maildir, 'cur', `${name}:2,${letters.join('')}`));
      }
    },

    /** Leaves `count` UIDs unused, as a server may (RFC 3501, 2.3.1.1). */
    skipUids({ user }: Login, mailbox: string, count: number) {
      const doveadm = (...args: string[]) =>
        execFileSync('doveadm', ['-c', join(folder, 'dovecot.conf'), 'mailbox', ...args], { encoding: 'utf8' });
      const next = Number(doveadm('status', '-u', user, 'uidnext', mailbox).split('=')[1]);
      doveadm('update', '-u', user, '--min-next-uid', String(next + count), mailbox);
    },

    async start() {
      let failure = '';
      master = spawnServer(['dovecot', '-F', '-c', join(folder, 'dovecot.conf')], {
        env: { PATH: `${process.env.PATH}:/usr/sbin:/usr/local/sbin` },
      });
      master.stderr?.on('data', (chunk) => (failure += chunk));
      await waitFor(() => hasEnded(master) || accepts(port));
      if (hasEnded(master)) throw new Error(`Dovecot, which npm test installs, did not start: ${failure}`);
    },

    /** Drops every connection at once, as a crash would. The mail stays for the next `start`. */
    async stop() {
      await killServer(master);
      removeFolder(join(folder, 'run'));
    },

    async close() {
      await dovecot.stop();
      removeFolder(folder);
    },
  };

  await dovecot.start().catch(async (error) => {
    await dovecot.close();
    throw error;
  });
  return dovecot;
}

export type Dovecot = Awaited<ReturnType<typeof startDovecot>>;
