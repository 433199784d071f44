import { randomUUID } from 'node:crypto';
import { JuncoError } from '../../shared/errors.ts';
import type { Call, Imported } from '../../shared/replies.ts';
import type { Requests } from '../../shared/requests.ts';
import { counted } from '../../shared/wording.ts';
import { MOST_SENT } from '../learning/sent-mail.ts';
import { readSources } from '../mail/files/sources.ts';
import { identify } from '../mail/identity.ts';
import { LIMITS } from '../mail/limits.ts';
import { firstHeader } from '../mail/raw-message.ts';
import { FILINGS, type Filing } from '../policy/filing.ts';
import { ImportSpool } from '../store/import-spool.ts';
import { sendInBatches } from './batches.ts';
import { read, withCall } from './connect.ts';
import { filingReader } from './filed-mail.ts';
import type { ImportReport } from './import.ts';
import { failToRead, note } from './output.ts';
import { ProgressLine } from './progress.ts';

const TAKEN: [Filing, Requests['importMail']['filedAs']][] = [
  ['sent', 'sent'],
  ['rescued', 'kept'],
  ['kept', 'kept'],
  ['junk', 'junk'],
];

type Survey = Pick<ImportReport, 'folders'> & { notMail: number };

/** Reads every path to its end before anything is learned, since a later copy of a message can change its label. */
async function survey(paths: string[], spool: ImportSpool, progress: ProgressLine): Promise<Survey> {
  const folders = new Map<string, Survey['folders'][number]>();
  const readFiling = filingReader();
  const now = Date.now();
  let [count, notMail] = [0, 0];
  for (const found of paths.map(readSources)) {
    for await (const source of found) {
      if ('error' in source) {
        if (source.isEssential) throw new JuncoError(`${source.source}: ${source.error}`);
        if (source.matters) failToRead(source);
        notMail++;
        continue;
      }
      const { filing, place, split } = await readFiling(source);
      const start = source.raw.subarray(0, LIMITS.identityBytes);
      const raw = filing === 'sent' ? start.subarray(0, Math.max(1, start.length - split.body.length)) : start;
      const date = Math.min(now, Date.parse(firstHeader(split.headers, 'date')) || 0);
      spool.add({ identity: identify(start, split), filing, date, source: source.source, raw });
      const name = place || '-';
      const tally = folders.get(`${name} ${filing}`) ?? { name, filing, messages: 0 };
      folders.set(`${name} ${filing}`, tally);
      tally.messages++;
      progress.show(() => `Read ${counted(count, 'message')}`, ++count);
    }
  }
  if (count === 0)
    throw new JuncoError(`There is no mail in ${paths.join(', ')}; "junco import --help" says what it can read.`);
  return { folders: [...folders.values()], notMail };
}

async function learn(
  call: Call,
  spool: ImportSpool,
  progress: ProgressLine,
): Promise<
  Pick<ImportReport, 'ham' | 'spam' | 'sent' | 'allowed' | 'undoId'> & { skipped: Partial<ImportReport['skipped']> }
> {
  const batch = randomUUID();
  const total = TAKEN.reduce((sum, [filing]) => sum + spool.newest(filing).length, 0);
  const skipped = { known: 0, trusted: 0, notSent: 0, unreadable: 0 };
  let [done, sent] = [0, 0];
  for (const [filing, filedAs] of TAKEN) {
    const send = (messages: Requests['importMail']['messages']): Promise<Imported> =>
      call('importMail', { batch, filedAs, messages });
    for await (const reply of sendInBatches(spool.messages(spool.newest(filing)), send)) {
      const { taken, known, doubted, unreadable } = reply as Imported;
      if (filedAs === 'sent') sent += taken;
      skipped.known += known;
      skipped[filedAs === 'sent' ? 'notSent' : 'trusted'] += doubted;
      skipped.unreadable += unreadable.length;
      done += taken + known + doubted + unreadable.length;
      progress.showShare('Learned from', done, total);
    }
  }
  const { legitimate, ...ending } = await call('importEnd', { batch });
  return { ...ending, sent, skipped: { ...skipped, legitimate } };
}

export async function importExports(paths: string[], dryRun: boolean): Promise<ImportReport> {
  const { trainingLimit } = await read('configGet', {});
  const spool = new ImportSpool({ sent: MOST_SENT, rescued: trainingLimit, kept: trainingLimit, junk: trainingLimit });
  const progress = new ProgressLine();
  try {
    const { folders, notMail } = await survey(paths, spool, progress);
    const held = Object.fromEntries(FILINGS.map((filing) => [filing, spool.newest(filing).length]));
    const { kept = 0, rescued = 0, junk = 0, sent = 0 } = held;
    const older = TAKEN.reduce((sum, [filing]) => sum + spool.count(filing) - (held[filing] ?? 0), 0);
    const [trash, draft, suspect] = [spool.count('trash'), spool.count('draft'), spool.count('suspect')];
    const skipped = { trash, draft, suspect, copies: spool.copies, older, notMail };
    if (dryRun) return { dryRun, folders, ham: kept + rescued, spam: junk, sent, allowed: null, undoId: null, skipped };
    const since = Date.now();
    return await withCall('write', async (call) => {
      const learned = await learn(call, spool, progress);
      const { change } = await call('expectedCatch', { since });
      progress.clear();
      if (change) note(change);
      return { dryRun, folders, ...learned, skipped: { ...skipped, ...learned.skipped } };
    });
  } finally {
    progress.clear();
    spool.close();
  }
}
