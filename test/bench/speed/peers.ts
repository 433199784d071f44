import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';
import { openJunco } from '../../rigs/junco.ts';
import { corpusPath } from '../corpora.ts';
import { type Mail, type PeerKind, pathsOf } from './peers/peer.ts';
import { bogofilter, crm114, spamProbe } from './peers/programs.ts';
import { rspamd } from './peers/rspamd.ts';
import { spamAssassin } from './peers/spamassassin.ts';
import { type Row, rateWithProcessEach, timed } from './row.ts';

const LEARNED = 200;
const SCORED = 200;
const PEERS = { bogofilter, SpamProbe: spamProbe, CRM114: crm114, Rspamd: rspamd, SpamAssassin: spamAssassin };

const isInstalled = (program: string) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(resolve(folder, program)));

/** Evenly spread, so that a peer's sample is like the whole that Junco checks. */
const sample = (mail: Mail[], count: number) =>
  Array.from({ length: count }, (_, index) => mail[Math.floor(((index + 0.5) * mail.length) / count)].path);

async function rateOfJunco(mail: Mail[], lessons: Mail[]): Promise<number> {
  const junco = await openJunco();
  try {
    await junco.run('config', 'set', 'backgroundWeight', '1');
    for (const label of ['ham', 'spam']) await junco.run('learn', label, ...pathsOf(lessons, label));
    return mail.length / (await timed(() => junco.run('check', '--json', ...mail.map(({ path }) => path))));
  } finally {
    await junco.close();
  }
}

/** Messages a second, by the way in which the peer is run. */
async function ratesOf(kind: PeerKind, mail: Mail[], lessons: Mail[]): Promise<Record<string, number>> {
  const home = makeTemporaryFolder('peer');
  const stops: (() => Promise<void>)[] = [];
  try {
    const { how, command, bulk } = await kind.start(home, lessons, (stop) => stops.unshift(stop));
    const rates = { [how]: await rateWithProcessEach(command, sample(mail, SCORED)) };
    if (bulk) rates[bulk.how] = bulk.count / (await timed(() => bulk.score(sample(mail, bulk.count))));
    return rates;
  } finally {
    for (const stop of stops) await stop();
    removeFolder(home);
  }
}

export default async function peers(): Promise<Row[]> {
  const index = corpusPath('sa');
  const mail = readFileSync(index, 'utf8')
    .trim()
    .split('\n')
    .map((line) => ({ label: line.split(' ')[0], path: join(dirname(index), line.split(' ')[1]) }));
  const lessons = mail.slice(0, LEARNED);

  const own = await rateOfJunco(mail, lessons);
  const rows: Row[] = [
    { what: `junco check of sa, after ${LEARNED} lessons`, measured: `${Math.round(own)} a second` },
  ];
  for (const [name, kind] of Object.entries(PEERS)) {
    if (!kind.programs.every(isInstalled)) {
      rows.push({ what: name, measured: 'not installed' });
      continue;
    }
    for (const [how, rate] of Object.entries(await ratesOf(kind, mail, lessons))) {
      const measured = `${Math.round(rate)} a second; Junco is ${(own / rate).toFixed(1)} times as fast`;
      rows.push({ what: `${name}, ${how}`, measured });
    }
  }
  return rows;
}
