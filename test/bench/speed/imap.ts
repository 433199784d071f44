import { setTimeout as sleep } from 'node:timers/promises';
import type { Login } from '../../../scripts/rigs/mail-client.ts';
import { startFaultProxy } from '../../rigs/fault-proxy.ts';
import { type Junco, openJunco } from '../../rigs/junco.ts';
import { counted, inMailRoom, type MailRoom, timeMove } from './mail-room.ts';
import { percentile, type Row, timed } from './row.ts';

const TRAINING = 10_000;
const SECOND_TRAINING = 5000;
const ROUND_TRIP_MS = 50;
const QUIET_MOVES = 15;

export async function fillForTraining({ fill, mail }: MailRoom, count: number, login?: Login) {
  await fill('INBOX', mail.ham(count * 0.7), login);
  await fill('Junk', mail.spam(count * 0.3), login);
}

async function firstTraining(room: MailRoom): Promise<Row[]> {
  const { junco, tap, dovecot, keep } = room;
  await fillForTraining(room, TRAINING);
  const near = await timed(() => junco.addAccount(tap.login));
  const proxy = keep(await startFaultProxy(dovecot.logins[0]));
  proxy.roundTripMs = ROUND_TRIP_MS;
  const other = keep(await openJunco());
  const far = await timed(() => other.addAccount(proxy.login));
  return [
    { what: `First training on ${counted(TRAINING)} messages`, measured: `${near.toFixed(1)} s`, target: '20 s' },
    {
      what: `The same with a ${ROUND_TRIP_MS} ms round trip`,
      measured: `${far.toFixed(1)} s, ${proxy.commands.length} commands`,
      target: '40 s',
    },
  ];
}

/** Dovecot takes half a second to tell an idling client of mail. That spreads the moves over busy and quiet spells. */
async function moves(room: MailRoom, when: string, goesOn: (done: number) => boolean): Promise<Row> {
  const times: number[] = [];
  do {
    times.push(await timeMove(room));
    await sleep(50);
  } while (goesOn(times.length));
  const [median, high] = [0.5, 0.95].map((share) => counted(percentile(times, share)));
  return {
    what: `Notice to finished move, ${when}`,
    measured: `${high} ms at the 95th percentile, median ${median} ms, of ${times.length}`,
    target: '50 ms',
  };
}

export async function movesDuring(room: MailRoom, when: string, work: Promise<unknown>): Promise<Row> {
  let working = true;
  const [row] = await Promise.all([moves(room, when, () => working), work.finally(() => (working = false))]);
  return row;
}

/** A change of this setting is answered once the model is rebuilt. */
async function rebuildTwice(junco: Junco): Promise<void> {
  for (const weight of ['1.1', '1']) await junco.run('config', 'set', 'subjectWeight', weight);
}

async function notices(room: MailRoom): Promise<Row[]> {
  const { junco, dovecot } = room;
  const [, second] = dovecot.logins;
  await fillForTraining(room, SECOND_TRAINING, second);
  await junco.start();
  // The first move after a start also loads the reader and the model.
  await timeMove(room);
  return [
    await moves(room, 'at rest', (done) => done < QUIET_MOVES),
    await movesDuring(room, 'during a rebuild', rebuildTwice(junco)),
    await movesDuring(room, 'while another account trains', junco.addAccount(second, 'second')),
  ];
}

export default (): Promise<Row[]> =>
  inMailRoom(async (room) => [...(await firstTraining(room)), ...(await notices(room))]);
