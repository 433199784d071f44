import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../../agent/built-file.ts';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import { HOSTILE } from '../fixtures/hostile-mail.ts';
import { startDovecot } from '../rigs/dovecot.ts';
import { openJunco } from '../rigs/junco.ts';
import { ham, many, spam } from '../rigs/messages.ts';

// The time and peak memory of a whole command, start-up included, on each hostile message:
// `junco check` on its file, and `junco run --once` with it in INBOX, Sent and an ordinary folder.

// Linux hands a parent's maxRSS down to its child, which VmHWM is free of.
const PROBE = "process.on('exit', () => console.error(require('node:fs').readFileSync('/proc/self/status', 'utf8')));";

const junco = await openJunco();
const dovecot = await startDovecot();
const person = openMailClient(dovecot.logins[0]);
const probe = join(junco.save([]), 'probe.cjs');

function measure(...args: string[]) {
  const began = performance.now();
  const command = ['--require', probe, builtFile('junco.js'), ...args];
  const env = { ...process.env, JUNCO_HOME: junco.home };
  const { status, stderr } = spawnSync(process.execPath, command, { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const mebibytes = Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024;
  return `${((performance.now() - began) / 1000).toFixed(2)} s, ${mebibytes.toFixed(0)} MiB`;
}

try {
  writeFileSync(probe, PROBE);
  await junco.run('learn', 'ham', junco.save(many(220, ham)));
  await junco.run('learn', 'spam', junco.save(many(40, spam)));
  await junco.addAccount(dovecot.logins[0]);
  await junco.catchUp();
  for (const [name, write] of Object.entries({ 'an ordinary message': spam, ...HOSTILE })) {
    const file = measure('check', join(junco.save([write()]), '0.eml'));
    for (const folder of ['INBOX', 'Sent', 'Projects']) await person.deliver([write()], folder);
    console.log(`${name.padEnd(24)} check ${file.padEnd(18)} IMAP ${measure('run', '--once')}`);
  }
} finally {
  person.close();
  await junco.close();
  await dovecot.close();
}
