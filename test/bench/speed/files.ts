import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readableAttachments } from '../../../agent/mail/attachments/kinds.ts';
import { readParts } from '../../../agent/mail/mime.ts';
import { splitMessage } from '../../../agent/mail/raw-message.ts';
import { readMessage } from '../../../agent/mail/read-message.ts';
import { openJunco } from '../../rigs/junco.ts';
import { corpusPath } from '../corpora.ts';
import { hasBogofilter, openBogofilter } from './bogofilter.ts';
import { type Row, timed } from './row.ts';

const LABELS = ['ham', 'spam'] as const;
/** How many messages get a bogofilter process each. */
const SAMPLE = 500;

type Files = Record<(typeof LABELS)[number] | 'all', string[]>;
/** Messages a second. */
type Rates = Record<'learn' | 'check', number>;

/** Such a message takes seconds, which would say nothing about the rest. */
async function needsPdfOrOcr(raw: Buffer): Promise<boolean> {
  if (!/image\/|pdf|name=".*\.(?:gif|jpe?g|png)/i.test(raw.toString('latin1'))) return false;
  if (!(await readMessage(raw)).hasUnreadAttachments) return false;
  const { parts } = await readParts(splitMessage(raw));
  return readableAttachments(parts).some(({ kind }) => kind === 'PDF' || kind === 'picture');
}

async function filesOf(corpus: string): Promise<Files> {
  const index = corpusPath(corpus);
  const files: Files = { ham: [], spam: [], all: [] };
  for (const line of readFileSync(index, 'utf8').trim().split('\n')) {
    const [label, name] = line.split(' ');
    const path = join(dirname(index), name);
    if (await needsPdfOrOcr(readFileSync(path))) continue;
    files[label as keyof Files].push(path);
    files.all.push(path);
  }
  return files;
}

async function timeJunco(files: Files): Promise<Rates> {
  const junco = await openJunco();
  try {
    await junco.run('config', 'set', 'backgroundWeight', '1');
    const learning = await timed(async () => {
      for (const label of LABELS) await junco.run('learn', label, ...files[label]);
    });
    const checking = await timed(() => junco.run('check', '--json', ...files.all));
    return { learn: files.all.length / learning, check: files.all.length / checking };
  } finally {
    await junco.close();
  }
}

async function timeBogofilter(files: Files): Promise<{ bulk: Rates; single: Rates }> {
  const { run, rateSingly, close } = openBogofilter();
  const sample = files.all.slice(-SAMPLE);
  try {
    const learning = await timed(() => [run(['-n', '-B', ...files.ham]), run(['-s', '-B', ...files.spam])]);
    const checking = await timed(() => run(['-TT', '-B', ...files.all]));
    return {
      bulk: { learn: files.all.length / learning, check: files.all.length / checking },
      single: { check: await rateSingly('-TT', sample), learn: await rateSingly('-n', sample) },
    };
  } finally {
    close();
  }
}

/** Whole processes over files. Junco's check also explains each score. */
export default async function files(): Promise<Row[]> {
  const hasPeer = hasBogofilter();
  const rows: Row[] = hasPeer ? [] : [{ what: 'bogofilter', measured: 'not installed' }];
  for (const corpus of ['sa', 'modern', 'recent']) {
    const mail = await filesOf(corpus);
    const own = await timeJunco(mail);
    const peer = hasPeer ? await timeBogofilter(mail) : null;
    for (const task of ['check', 'learn'] as const) {
      const beside = (rates: Rates) =>
        `${Math.round(rates[task])} a second; Junco is ${(own[task] / rates[task]).toFixed(2)} times as fast`;
      rows.push({
        what: `junco ${task} of ${corpus}, ${mail.all.length} files that need no PDF or OCR`,
        measured: `${Math.round(own[task])} a second`,
      });
      if (!peer) continue;
      rows.push(
        {
          what: 'bogofilter -B on the same',
          measured: beside(peer.bulk),
          target: `Junco ${task === 'check' ? 0.5 : 0.3} times as fast`,
        },
        { what: `bogofilter, a process for each of ${SAMPLE}`, measured: beside(peer.single) },
      );
    }
  }
  return rows;
}
