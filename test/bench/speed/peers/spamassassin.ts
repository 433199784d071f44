import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { startDaemon } from './daemon.ts';
import { expectAnswers, type PeerKind, pipe } from './peer.ts';

const SPAMD = '/usr/sbin/spamd';
const CORES = availableParallelism();
const SCORE = /^-?[\d.]+\/5\.0$/;

/** Its stock local rules and Bayes. */
export const spamAssassin: PeerKind = {
  programs: [SPAMD, 'spamc'],
  async start(home, lessons, onClose) {
    const socket = join(home, 'spamd.sock');
    const settings = [
      `bayes_path ${home}/bayes`,
      'bayes_auto_learn 0',
      'bayes_min_ham_num 1',
      'bayes_min_spam_num 1',
      'dns_available no',
    ];
    const spamd = [
      SPAMD,
      ...'--local --nouser-config --allow-tell --syslog=stderr --max-conn-per-child=100000'.split(' '),
      `--socketpath=${socket}`,
      '--round-robin',
      `--max-children=${CORES}`,
      ...settings.map((line) => `--cf=${line}`),
    ];
    onClose(await startDaemon(home, spamd, /successfully spawned child/));

    const spamc = ['--socket', socket, '--max-size=50000000'];
    for (const { label, path } of lessons) {
      expectAnswers(pipe(['spamc', ...spamc, '--learntype', label], path), /un\/learned/, 1);
    }
    expectAnswers(pipe(['spamc', ...spamc, '--full'], lessons[0].path), / BAYES_\d\d /, 1);

    const check = [...spamc, '--check'];
    async function work(queue: Iterable<string>) {
      for (const path of queue) {
        // It exits with 1 for spam.
        const output = await new Promise<string>((resolve) => {
          execFile('spamc', check, (_, stdout) => resolve(stdout)).stdin?.end(readFileSync(path));
        });
        expectAnswers(output, SCORE, 1);
      }
    }
    return {
      how: 'spamd, with a spamc for each message',
      command: ['spamc', ...check],
      // `spamassassin FOLDER` keeps to one core.
      bulk: {
        how: `spamd, with ${CORES} spamc at once`,
        count: 200,
        score(paths) {
          const queue = paths.values();
          return Promise.all(Array.from({ length: CORES }, () => work(queue)));
        },
      },
    };
  },
};
