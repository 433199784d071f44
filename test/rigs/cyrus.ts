import { execFileSync } from 'node:child_process';
import { chownSync, symlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createTransport } from 'nodemailer';
import { type Login, openMailClient } from '../../scripts/rigs/mail-client.ts';
import { freePort, hasEnded, LOOPBACK, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { cyrusEnvironment, cyrusProgram, unpackCyrus } from './cyrus-package.ts';
import { USUAL_MAILBOXES } from './dovecot.ts';
import { READER } from './messages.ts';
import { accepts, killServer, spawnServer } from './server-process.ts';

const me = userInfo();
// Cyrus refuses to run as root.
const owner = me.uid === 0 ? { username: 'nobody', uid: 65_534, gid: 65_534 } : me;

const settingsFor = (folder: string) => `
configdirectory: ${folder}
defaultpartition: default
partition-default: ${folder}/spool
sievedir: ${folder}/sieve
cyrus_user: ${owner.username}
admins: admin
virtdomains: userid
allowplaintext: yes
sasl_pwcheck_method: alwaystrue
sasl_mech_list: PLAIN
duplicatesuppression: no
autocreate_quota: 0
autocreate_inbox_folders: ${Object.keys(USUAL_MAILBOXES).join(' | ')}
${Object.entries(USUAL_MAILBOXES)
  .flatMap(([name, use]) => (use ? [`xlist-${use.slice(1).toLowerCase()}: ${name}`] : []))
  .join('\n')}
`;

const servicesFor = (settings: string, imapPort: number, lmtpPort: number) => `
START {
  recover cmd="${cyrusProgram('ctl_cyrusdb')} -C ${settings} -r"
}
SERVICES {
  imap cmd="${cyrusProgram('imapd')} -C ${settings}" listen="${LOOPBACK}:${imapPort}" proto="tcp4"
  lmtp cmd="${cyrusProgram('lmtpd')} -C ${settings} -a" listen="${LOOPBACK}:${lmtpPort}" proto="tcp4"
}
DAEMON {
  idled cmd="${cyrusProgram('idled')} -C ${settings}"
}
`;

/** A real Cyrus on free loopback ports, with its files in a temporary folder. READER has the usual folders. */
export async function startCyrus() {
  unpackCyrus();
  const folder = makeTemporaryFolder('cyrus');
  const [port, lmtpPort] = [await freePort(), await freePort()];
  const [settings, services] = [join(folder, 'imapd.conf'), join(folder, 'cyrus.conf')];
  const asOwner = { uid: owner.uid, gid: owner.gid, cwd: folder, env: cyrusEnvironment() };
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { ...asOwner, encoding: 'utf8' });
  function write(path: string, text: string) {
    writeFileSync(path, text);
    chownSync(path, owner.uid, owner.gid);
  }

  chownSync(folder, owner.uid, owner.gid);
  run('mkdir', 'db', 'socket', 'proc', 'lock', 'spool', 'sieve');
  write(settings, settingsFor(folder));
  write(services, servicesFor(settings, port, lmtpPort));
  const master = spawnServer([cyrusProgram('master'), '-C', settings, '-M', services, '-p', `${folder}/pid`], asOwner);
  let failure = '';
  master.stderr?.on('data', (chunk) => (failure += chunk));
  const login: Login = { host: LOOPBACK, port, user: READER, password: 'any will do' };

  const cyrus = {
    login,

    /** Makes `script` the reader's active Sieve script. */
    setSieve(script: string) {
      const scripts = run(cyrusProgram('mbpath'), '-C', settings, '-S', '-u', READER).trim();
      run('mkdir', '-p', scripts);
      write(join(scripts, 'rules.script'), script);
      run(cyrusProgram('sievec'), '-C', settings, join(scripts, 'rules.script'), join(scripts, 'rules.bc'));
      symlinkSync('rules.bc', join(scripts, 'defaultbc'));
    },

    /** Delivers through LMTP, so Sieve runs. Cyrus adds headers, so the stored bytes differ from these. */
    async receive(messages: Buffer[]) {
      const lmtp = createTransport({ host: LOOPBACK, port: lmtpPort, lmtp: true, ignoreTLS: true });
      for (const raw of messages) await lmtp.sendMail({ envelope: { from: 'relay@example.net', to: READER }, raw });
    },

    async close() {
      await killServer(master);
      removeFolder(folder);
    },
  };

  const firstLogin = openMailClient(login);
  try {
    await waitFor(() => hasEnded(master) || accepts(port));
    if (hasEnded(master)) throw new Error(`Cyrus ended with ${master.exitCode}, and logs to syslog. ${failure}`);
    // The first login creates the folders.
    await firstLogin.connected();
  } catch (error) {
    await cyrus.close();
    throw error;
  } finally {
    firstLogin.close();
  }
  return cyrus;
}
