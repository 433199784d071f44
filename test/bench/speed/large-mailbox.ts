import { setTimeout as sleep } from 'node:timers/promises';
import { startFaultProxy } from '../../rigs/fault-proxy.ts';
import { ham, many, spam } from '../../rigs/messages.ts';
import { counted, inMailRoom, type MailRoom, scaled, timeMove } from './mail-room.ts';
import { percentile, type Row } from './row.ts';

const MESSAGES = scaled(200_000);
const LARGE_JUNK = scaled(20_000);
const MOVES = 10;

type Proxy = Awaited<ReturnType<typeof startFaultProxy>>;

/** One spam arrives while the agent is off, and a few more once it runs. */
async function restart(room: MailRoom, proxy: Proxy, mailbox: string): Promise<Row[]> {
  const { junco, tap, mail, fill, dovecot } = room;
  await fill('INBOX', [mail.knownSpam()], dovecot.logins[0], new Date());
  proxy.bytesDown = 0;
  const began = performance.now();
  const agent = junco.launch(['run']);
  const seconds = ((await tap.next('move')) - began) / 1000;
  await sleep(1500);
  const atStart = proxy.bytesDown;
  const times: number[] = [];
  while (times.length < MOVES) {
    times.push(await timeMove(room));
  }
  await sleep(700);
  const eachMove = (proxy.bytesDown - atStart) / MOVES;
  await agent.stop();
  const kilobytes = (bytes: number) => `${counted(bytes / 1000)} kB`;
  return [
    { what: `Restart to first move, ${mailbox}`, measured: `${seconds.toFixed(2)} s`, target: '2 s' },
    { what: 'Traffic of that restart', measured: kilobytes(atStart), target: 'follows what changed' },
    {
      what: 'Each further move',
      measured: `median ${counted(percentile(times, 0.5))} ms, of which the server's MOVE ${counted(percentile(tap.moveTimes.slice(-MOVES), 0.5))} ms; ${kilobytes(eachMove)}`,
      target: '50 ms',
    },
  ];
}

export default (): Promise<Row[]> =>
  inMailRoom(async (room) => {
    const { junco, fill, mail, tap, keep } = room;
    await fill('INBOX', [...many(MESSAGES - 700, ham), ...mail.ham(700)]);
    await fill('Junk', mail.spam(300));
    const proxy = keep(await startFaultProxy(tap.login));
    await junco.addAccount(proxy.login);
    await junco.catchUp();
    const usual = await restart(room, proxy, `${counted(MESSAGES)} messages`);
    await fill('Junk', many(LARGE_JUNK, spam));
    await junco.catchUp();
    return [...usual, ...(await restart(room, proxy, `with ${counted(LARGE_JUNK)} more in Junk`))];
  });
