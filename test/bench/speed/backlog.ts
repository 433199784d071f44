import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasBogofilter, openBogofilter } from './bogofilter.ts';
import { fillForTraining } from './imap.ts';
import { counted, inMailRoom, type MailRoom } from './mail-room.ts';
import { type Row, timed } from './row.ts';

const LESSONS = 4000;
const BACKLOG = 5000;
const SAMPLE = 500;

async function timeBogofilter({ junco, mail, keep }: MailRoom, backlog: Buffer[]): Promise<number> {
  const { run, rateSingly } = keep(openBogofilter());
  run(['-n', '-B', junco.save(mail.ham(LESSONS * 0.7))]);
  run(['-s', '-B', junco.save(mail.spam(LESSONS * 0.3))]);
  const folder = junco.save(backlog.slice(-SAMPLE));
  return rateSingly(
    '-TT',
    readdirSync(folder).map((name) => join(folder, name)),
  );
}

/** Junco fetches, scores, records and moves. The peer only scores files. */
async function backlog(room: MailRoom): Promise<Row[]> {
  const { junco, fill, mail, dovecot } = room;
  await junco.run('config', 'set', 'backgroundWeight', '1');
  await fillForTraining(room, LESSONS);
  await junco.addAccount(dovecot.logins[0]);
  const messages = mail.mixed(BACKLOG);
  await fill('INBOX', messages, dovecot.logins[0], new Date());
  const rate = BACKLOG / (await timed(junco.catchUp));
  const [{ moved }] = (await junco.status()).accounts;
  const peer = hasBogofilter() ? await timeBogofilter(room, messages) : null;
  return [
    {
      what: `A backlog of ${counted(BACKLOG)} over IMAP, the whole run --once`,
      measured: `${counted(rate)} a second, ${counted(moved)} moved`,
    },
    {
      what: `bogofilter, a process for each of ${SAMPLE}`,
      measured: peer
        ? `${counted(peer)} a second; Junco is ${(rate / peer).toFixed(2)} times as fast`
        : 'not installed',
      target: 'Junco 2 times as fast',
    },
  ];
}

export default (): Promise<Row[]> => inMailRoom(backlog, { defaultMaildir: true });
