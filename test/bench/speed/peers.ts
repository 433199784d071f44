import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';
import { openJunco } from '../../rigs/junco.ts';
import { corpusPath } from '../corpora.ts';
import { type Row, timed } from './row.ts';

const LEARNED = 200;
const SCORED = 200;
const OSB = '<osb unique microgroom>';

interface Peer {
  learn(label: string): string[];
  score: string[];
}

/** The peers that are one program with no daemon and no network tests, each run as it filters mail. */
const PEERS: Record<string, (home: string) => Peer> = {
  bogofilter: (home) => ({
    learn: (label) => ['bogofilter', '-C', '-d', home, label === 'spam' ? '-s' : '-n'],
    score: ['bogofilter', '-C', '-d', home, '-TT'],
  }),
  SpamProbe: (home) => ({
    learn: (label) => ['spamprobe', '-c', '-d', home, label === 'spam' ? 'spam' : 'good'],
    score: ['spamprobe', '-c', '-d', home, 'score'],
  }),
  CRM114: (home) => ({
    learn: (label) => ['crm', `-{ learn ${OSB} (${home}/${label}.css) }`],
    score: ['crm', `-{ isolate (:s:); { classify ${OSB} (${home}/spam.css | ${home}/ham.css) (:s:) } output /:*:s:/ }`],
  }),
};

export default async function peers(): Promise<Row[]> {
  const index = corpusPath('sa');
  const mail = readFileSync(index, 'utf8')
    .trim()
    .split('\n')
    .map((line) => ({ label: line.split(' ')[0], path: join(dirname(index), line.split(' ')[1]) }));
  const lessons = mail.slice(0, LEARNED);

  const junco = await openJunco();
  let own: number;
  try {
    for (const label of ['ham', 'spam']) {
      await junco.run('learn', label, ...lessons.filter((each) => each.label === label).map(({ path }) => path));
    }
    own = mail.length / (await timed(() => junco.run('check', '--json', ...mail.map(({ path }) => path))));
  } finally {
    await junco.close();
  }

  const rows: Row[] = [
    { what: `junco check of sa, after ${LEARNED} lessons`, measured: `${Math.round(own)} a second` },
  ];
  for (const [name, create] of Object.entries(PEERS)) {
    const home = makeTemporaryFolder('peer');
    const peer = create(home);
    const run = ([program, ...args]: string[], path: string) => spawnSync(program, args, { input: readFileSync(path) });
    const what = `${name}, a process for each message`;
    if (run(peer.score, mail[0].path).pid === 0) rows.push({ what, measured: 'not installed' });
    else {
      for (const { label, path } of lessons) run(peer.learn(label), path);
      const rate = SCORED / (await timed(() => mail.slice(-SCORED).forEach(({ path }) => run(peer.score, path))));
      rows.push({ what, measured: `${Math.round(rate)} a second; Junco is ${(own / rate).toFixed(1)} times as fast` });
    }
    removeFolder(home);
  }
  return rows;
}
