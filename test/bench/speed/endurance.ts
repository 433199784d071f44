import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger } from '../../../agent/store/ledger.ts';
import { Places } from '../../../agent/store/places.ts';
import { waitFor } from '../../../scripts/rigs/wait-for.ts';
import { counted, inMailRoom, type MailRoom, scaled, usageOf } from './mail-room.ts';
import type { Row } from './row.ts';

const PARTS = 10;
const EACH_PART = scaled(100_000) / PARTS;
const AT_ONCE = 2500;

async function deliverPart({ fill, mail, dovecot }: MailRoom, taken: () => number): Promise<void> {
  for (let left = EACH_PART; left > 0; left -= AT_ONCE) {
    const messages = mail.mixed(Math.min(left, AT_ONCE));
    const expected = taken() + messages.length;
    await fill('INBOX', messages, dovecot.logins[0], new Date());
    await waitFor(() => taken() >= expected, 120);
  }
  await sleep(200);
}

/** Counts the agent's CPU time, since Dovecot's own time for a Maildir grows with its size. */
export default (): Promise<Row[]> =>
  inMailRoom(async (room) => {
    const { junco, fill, mail, dovecot, keep } = room;
    await fill('INBOX', mail.ham(1400));
    await fill('Junk', mail.spam(600));
    await junco.addAccount(dovecot.logins[0]);
    const { pid } = (await junco.start()).child;
    const places = new Places(keep(Ledger.open(join(junco.home, 'ledger.sqlite'), { readOnly: true })));
    const taken = () => places.folders('main').find(({ path }) => path === 'INBOX')?.nextUid ?? 0;
    const milliseconds: string[] = [];
    const megabytes: string[] = [];
    for (let part = 0; part < PARTS; part++) {
      const before = usageOf(pid);
      await deliverPart(room, taken);
      const after = usageOf(pid);
      milliseconds.push((((after.cpuSeconds - before.cpuSeconds) * 1000) / EACH_PART).toFixed(2));
      megabytes.push(counted(after.megabytes));
    }
    const what = `${counted(EACH_PART * PARTS)} deliveries in a row, by tenths`;
    return [
      { what: `${what}: CPU a message`, measured: `${milliseconds.join(', ')} ms`, target: 'no growth' },
      { what: `${what}: resident memory`, measured: `${megabytes.join(', ')} MB`, target: 'no growth' },
      { what: 'Peak memory of that flood', measured: `${counted(usageOf(pid).peak)} MB`, target: '200 MB' },
    ];
  });
