import { EventEmitter, once } from 'node:events';
import { readFileSync, utimesSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { wholeCorpus } from '../../../scripts/rigs/corpus.ts';
import { type Login, openMailClient } from '../../../scripts/rigs/mail-client.ts';
import type { Label } from '../../../shared/verdict.ts';
import { startDovecot } from '../../rigs/dovecot.ts';
import { type Junco, openJunco } from '../../rigs/junco.ts';

const LONGEST_WAIT_MS = 60_000;

export const scaled = (count: number) => Math.round(count * Number(process.env.JUNCO_BENCH_SCALE ?? 1));
export const counted = (count: number) => Math.round(count).toLocaleString('en');

/** Deals the corpus round and round. A new Received line makes each copy a message of its own. */
function openEndlessCorpus() {
  const corpus = wholeCorpus();
  let dealt = 0;
  const copyOf = (raw: Buffer) => Buffer.concat([Buffer.from(`Received: by mx.example.org id ${dealt++}\n`), raw]);
  const dealer = (label?: Label) => {
    const raws = corpus.filter((mail) => !label || mail.label === label).map(({ raw }) => raw);
    let next = 0;
    return (count: number) => Array.from({ length: count }, () => copyOf(raws[next++ % raws.length]));
  };
  const [firstSpam] = corpus.filter(({ label }) => label === 'spam');
  /** One that was learned, and so is sure to be moved. */
  const knownSpam = () => copyOf(firstSpam.raw);
  return { ham: dealer('ham'), spam: dealer('spam'), mixed: dealer(), knownSpam };
}

/** Passes everything on, and tells when the server announces mail in the inbox and when it has finished a move. */
async function startTap(server: Login) {
  const events = new EventEmitter();
  const moveTimes: number[] = [];
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: server.port, host: server.host, noDelay: true });
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
    let isInInbox = false;
    client.on('data', (bytes) => {
      const opened = /^\w+ SELECT (.*)/m.exec(bytes.toString('latin1'));
      if (opened) isInInbox = opened[1].includes('INBOX');
    });
    upstream.on('data', (bytes) => {
      const end = bytes.toString('latin1', Math.max(0, bytes.length - 200));
      if (isInInbox && /^\* \d+ EXISTS/m.test(end)) events.emit('notice', performance.now());
      const moved = /^\w+ OK .*Move completed(?: \(([\d.]+))?/m.exec(end);
      if (!moved) return;
      moveTimes.push(1000 * Number(moved[1]));
      events.emit('move', performance.now());
    });
  });
  await once(listener.listen(0, server.host), 'listening');
  return {
    login: { ...server, port: (listener.address() as AddressInfo).port },
    /** The milliseconds that the server says it took for each MOVE. */
    moveTimes,
    /** The time of the next such event. */
    next: async (event: 'notice' | 'move'): Promise<number> =>
      (await once(events, event, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }))[0],
    close: () => listener.close(),
  };
}

/** A process's CPU time and resident memory, as Linux reports them. */
export function usageOf(pid: number | undefined) {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const [peak, megabytes] = ['VmHWM', 'VmRSS'].map(
    (name) => Number(RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) / 1024,
  );
  return { cpuSeconds: (Number(ticks[0]) + Number(ticks[1])) / 100, megabytes, peak };
}

type Keep = <Rig extends { close(): unknown }>(rig: Rig) => Rig;

interface Furnishing {
  /** By default Dovecot lists a whole Maildir anew after each change, and a single move would time only that. */
  defaultMaildir?: boolean;
  openHome?: () => Promise<Junco>;
}

async function furnish(keep: Keep, { defaultMaildir = false, openHome = openJunco }: Furnishing) {
  const dovecot = keep(await startDovecot({ config: defaultMaildir ? '' : 'maildir_very_dirty_syncs = yes' }));
  return {
    keep,
    dovecot,
    postman: keep(openMailClient(dovecot.logins[0])),
    mail: openEndlessCorpus(),
    junco: keep(await openHome()),
    tap: keep(await startTap(dovecot.logins[0])),
    /** Has Dovecot index the mail too, as it would have on delivery. */
    fill: async (folder: string, messages: Buffer[], login = dovecot.logins[0], date?: Date) => {
      dovecot.seed(login, folder, messages, { date });
      // Dovecot notices new files by the second in which their folder was last changed.
      await sleep(1100);
      const now = new Date();
      utimesSync(
        join(dovecot.folder, 'home', login.user, 'Maildir', folder === 'INBOX' ? '' : `.${folder}`, 'cur'),
        now,
        now,
      );
      const person = keep(openMailClient(login));
      const client = await person.connected();
      const { exists } = await client.mailboxOpen(folder);
      await client.fetchAll(`${exists - Math.min(messages.length, 10_000) + 1}:*`, { size: true, internalDate: true });
      person.close();
    },
  };
}

export type MailRoom = Awaited<ReturnType<typeof furnish>>;

/** Lends `work` a Dovecot, a new Junco and mail, and closes them afterwards. */
export async function inMailRoom<Result>(
  work: (room: MailRoom) => Promise<Result>,
  furnishing: Furnishing = {},
): Promise<Result> {
  const rigs: { close(): unknown }[] = [];
  const keep: Keep = (rig) => {
    rigs.unshift(rig);
    return rig;
  };
  try {
    return await work(await furnish(keep, furnishing));
  } finally {
    for (const rig of rigs) await rig.close();
  }
}

/** Milliseconds from the server's notice of one spam to its answer that the move is done. */
export async function timeMove({ tap, postman, mail }: MailRoom): Promise<number> {
  const times = Promise.all([tap.next('notice'), tap.next('move')]);
  const [[noticed, moved]] = await Promise.all([times, postman.deliver([mail.knownSpam()])]);
  return moved - noticed;
}
