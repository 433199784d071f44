import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { labelled, mbox } from '../../rigs/mail-files.ts';
import { callOf } from './commands.ts';
import { counted, inMailRoom, type MailRoom, timeMove } from './mail-room.ts';
import { percentile, type Row, timed } from './row.ts';
import { MANY_LESSONS, openUsedJunco } from './used-home.ts';

const IMPORTED = 5000;
const LEAST_MOVES = 8;

/** Repeats the work while spam is delivered. A trivial call, made all the time, finds any stall that the moves miss. */
async function during(room: MailRoom, what: string, work: (round: number) => Promise<unknown>): Promise<Row> {
  const call = await callOf(room.junco);
  const [moves, answers, runs]: number[][] = [[], [], []];
  let working = true;
  const repeat = async (into: number[], step: () => Promise<number>) => {
    // oxlint-disable-next-line no-unmodified-loop-condition
    while (working) into.push(await step().finally(() => sleep(5)));
  };
  const watching = [
    repeat(moves, () => timeMove(room)),
    repeat(answers, async () => 1000 * (await timed(() => call('configGet', {})))),
  ];
  while (moves.length < LEAST_MOVES) runs.push(1000 * (await timed(() => work(runs.length))));
  working = false;
  await Promise.all(watching);
  const [move, stall, run] = [moves, answers, runs].map((times) => counted(Math.max(...times)));
  return {
    what: `${what}, with 20,000 lessons and full history`,
    measured: `takes ${run} ms; ${moves.length} moves, median ${counted(percentile(moves, 0.5))} ms, slowest ${move} ms; the longest stall ${stall} ms`,
    target: 'no move delayed',
  };
}

async function busy(room: MailRoom): Promise<Row[]> {
  const { junco, tap, mail } = room;
  const folder = junco.save([]);
  const takeout = mail.ham(IMPORTED).map((raw) => mbox(labelled('Inbox', raw.toString('latin1'))));
  writeFileSync(join(folder, 'takeout'), takeout.join(''), 'latin1');
  await junco.run('block', 'add', (await junco.json('check', junco.save([mail.knownSpam()]))).sender, '--yes');
  await junco.addAccount(tap.login);
  await junco.start();
  await timeMove(room);
  const call = await callOf(junco);
  return [
    await during(room, 'Nothing', () => sleep(100)),
    await during(room, 'A backup', (round) => junco.run('backup', join(folder, `backup${round}`))),
    await during(room, 'A search of history', () => call('history', { search: 'nowhere found', limit: 50 })),
    await during(room, 'A search by "why"', () => call('why', { text: 'nowhere found', limit: 5 })),
    await during(room, `An import of ${counted(IMPORTED)}`, () => junco.run('import', join(folder, 'takeout'))),
  ];
}

export default (): Promise<Row[]> => inMailRoom(busy, { openHome: () => openUsedJunco(MANY_LESSONS) });
