import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../../scripts/rigs/wait-for.ts';
import { startDovecot } from '../../rigs/dovecot.ts';
import { type Junco, openJunco } from '../../rigs/junco.ts';
import { ham, many } from '../../rigs/messages.ts';
import { callOf } from './commands.ts';
import { type Row, timed } from './row.ts';
import { MANY_LESSONS, openUsedJunco } from './used-home.ts';

const ACCOUNTS = 50;
const SETTLING_MS = 10_000;
const WATCHED_MS = 10_000;

// Both are read from Linux's /proc.
const residentMegabytes = (pid: number) =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
const cpuMilliseconds = (pid: number) =>
  readdirSync(`/proc/${pid}/task`)
    .map((task) => Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10) / 1e6)
    .reduce((sum, each) => sum + each);

async function atRest(pid: number) {
  await sleep(SETTLING_MS);
  const before = cpuMilliseconds(pid);
  await sleep(WATCHED_MS);
  return { megabytes: residentMegabytes(pid), cpu: (100 * (cpuMilliseconds(pid) - before)) / WATCHED_MS };
}

export default async function idle(): Promise<Row[]> {
  const juncos: Junco[] = [];
  const dovecot = await startDovecot({ config: 'default_process_limit = 500' });
  try {
    const [login] = dovecot.logins;
    const { password, ...server } = login;
    const others = Array.from({ length: ACCOUNTS - 1 }, (_, index) => `other${index}@example.org`);
    appendFileSync(join(dovecot.folder, 'passwd'), others.map((user) => `${user}:{PLAIN}${password}\n`).join(''));
    juncos.push(await openUsedJunco(MANY_LESSONS));
    await juncos[0].addAccount(login);
    while (juncos.length < 3) juncos.push(await openJunco(juncos[0].home));
    const [single, rebuilt, crowded] = juncos;
    // So that a look at every folder falls within the watch, which overstates the cost of the default 120 s.
    await single.run('config', 'set', 'pollSeconds', `${WATCHED_MS / 1000}`);
    const pids: number[] = [];
    const start = await timed(async () => pids.push((await single.start()).child.pid ?? 0));
    for (const junco of [rebuilt, crowded]) pids.push((await junco.start()).child.pid ?? 0);

    const call = await callOf(crowded);
    for (const user of others) {
      await call('accountAdd', { account: { ...server, name: user, user, tls: 'none', mode: 'move' }, password });
    }
    await waitFor(async () => (await call('status', {})).accounts.every(({ state }) => state === 'filtering'));
    for (const junco of juncos) await junco.run('check', junco.save(many(20, ham)));
    const rebuild = await timed(() => rebuilt.run('config', 'set', 'subjectWeight', '3'));

    const [one, afterRebuild, fifty] = await Promise.all(pids.map(atRest));
    const size = ({ megabytes }: typeof one) => `${Math.round(megabytes)} MB`;
    const each = (fifty.megabytes - one.megabytes) / (ACCOUNTS - 1);
    return [
      { what: 'Start to filtering, with 20,000 lessons', measured: `${start.toFixed(2)} s`, target: '2 s' },
      { what: 'Idle, with 20,000 lessons', measured: size(one), target: '119 MB' },
      {
        what: 'The same, looking at every folder each 10 s',
        measured: `${one.cpu.toFixed(3)} % of a core`,
        target: '0.1 %',
      },
      { what: `Idle after a rebuild of ${rebuild.toFixed(1)} s`, measured: size(afterRebuild), target: '119 MB' },
      {
        what: `Idle, with ${ACCOUNTS} accounts`,
        measured: `${size(fifty)}; ${each.toFixed(1)} MB for each further account`,
        target: '5 MB for each',
      },
    ];
  } finally {
    await Promise.all(juncos.map((junco) => junco.close()));
    await dovecot.close();
  }
}
