import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { accountAddArguments, type Junco, openJunco } from '../../rigs/junco.ts';
import { labelled, mbox } from '../../rigs/mail-files.ts';
import { counted, inMailRoom, type MailRoom, scaled, usageOf } from './mail-room.ts';
import type { Row } from './row.ts';

const [HAM, SPAM] = [scaled(120_000), scaled(10_000)];
const AT_ONCE = 10_000;

async function measure(what: string, { child, ended }: ReturnType<Junco['launch']>, target?: string): Promise<Row> {
  const began = performance.now();
  let peak = 0;
  while (child.exitCode === null) {
    peak = usageOf(child.pid).peak || peak;
    await sleep(20);
  }
  const { code, stderr } = await ended;
  if (code !== 0) throw new Error(stderr);
  return {
    what,
    measured: `${((performance.now() - began) / 1000).toFixed(1)} s, ${counted(peak)} MB at most`,
    target,
  };
}

async function training({ junco, fill, mail, dovecot, keep }: MailRoom): Promise<Row[]> {
  const [login] = dovecot.logins;
  const takeout = join(junco.save([]), 'takeout.mbox');
  for (let done = 0; done < HAM + SPAM; done += AT_ONCE) {
    const count = Math.min(AT_ONCE, HAM + SPAM - done);
    const [folder, label, messages] =
      done < HAM ? ['INBOX', 'Inbox', mail.ham(count)] : ['Junk', 'Spam', mail.spam(count)];
    await fill(folder, messages);
    for (const raw of messages) appendFileSync(takeout, mbox(labelled(label, raw.toString('latin1'))), 'latin1');
  }
  const other = keep(await openJunco());
  for (const each of [junco, other]) await each.run('config', 'set', 'backgroundWeight', '1');
  const size = `${counted(HAM + SPAM)} messages`;
  return [
    await measure(
      `First training on ${size}`,
      junco.launch(accountAddArguments('main', login), login.password),
      '250 MB',
    ),
    await measure('An import of the same', other.launch(['import', takeout])),
  ];
}

export default (): Promise<Row[]> => inMailRoom(training);
