import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { freePort, LOOPBACK } from '../../../../scripts/rigs/system.ts';
import { startDaemon } from './daemon.ts';
import { expectAnswers, type PeerKind, pathsOf, pipe } from './peer.ts';

const CORES = availableParallelism();
const SCORE = /^Score: /;
/** Those that ask the network, and those that only a mail server needs. */
const MODULES_OFF =
  `arc asn bimi dkim dmarc emails fuzzy_check greylist hfilter history_redis mx_check neural once_received
  ratelimit rbl replies reputation rspamd_update spf surbl`.split(/\s+/);

/** Writes the stock settings to `folder`, with sockets in `home` and nothing that reaches the network. */
async function configure(folder: string, home: string) {
  cpSync('/etc/rspamd', folder, { recursive: true, filter: (path) => !/(local|override)\.d\/./.test(path) });
  const edit = (name: string, pattern: RegExp, replacement: string) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replace(pattern, replacement));
  for (const name of readdirSync(join(folder, 'modules.d'))) {
    edit(`modules.d/${name}`, /https?:\/\/[^\s"]+(?=")/g, `file://${home}/absent.map`);
  }
  edit('rspamd.conf', /localhost:(\d+)/g, `${home}/$1.sock`);

  const overrides = {
    ...Object.fromEntries(MODULES_OFF.map((name) => [`${name}.conf`, 'enabled = false;'])),
    'redis.conf': `servers = "${home}/redis.sock";`,
    'phishing.conf': 'phishtank_enabled = false;',
    'classifier-bayes.conf': 'min_learns = 1;',
    'options.inc': `disable_monitoring = true;
      dns { nameserver = ["${LOOPBACK}:${await freePort()}"]; timeout = 0.01s; retransmits = 1; }`,
    'logging.inc': 'type = "console"; level = "info";',
    'worker-normal.inc': `count = ${CORES};`,
    'worker-proxy.inc': 'enabled = false;',
  };
  for (const [name, text] of Object.entries(overrides)) writeFileSync(join(folder, 'override.d', name), `${text}\n`);
}

/** Its stock local rules, and Bayes in Redis. */
export const rspamd: PeerKind = {
  programs: ['rspamd', 'rspamc', 'redis-server'],
  async start(home, lessons, onClose) {
    const redis = ['redis-server', '--port', '0', '--unixsocket', join(home, 'redis.sock'), '--save', ''];
    onClose(await startDaemon(home, redis, /ready to accept connections/i));

    const folder = join(home, 'settings');
    await configure(folder, home);
    const places = { CONFDIR: folder, LOCAL_CONFDIR: folder, DBDIR: home, RUNDIR: home, LOGDIR: home };
    const variables = Object.entries(places).map(([name, path]) => `--var=${name}=${path}`);
    // It listens at once, but is slower until it has compiled its rules.
    const compiled = new RegExp(`(\\(normal\\).*hyperscan database of \\d+ regexps has been loaded[^]*){${CORES}}`);
    onClose(
      await startDaemon(home, ['rspamd', '--no-fork', '-c', join(folder, 'rspamd.conf'), ...variables], compiled),
    );

    const [scanner, controller] = [11333, 11334].map((port) => ['rspamc', '--connect', `${home}/${port}.sock`]);
    for (const label of ['ham', 'spam']) pipe([...controller, `learn_${label}`, ...pathsOf(lessons, label)]);
    expectAnswers(pipe(scanner, lessons[0].path), /^Symbol: BAYES_/, 1);

    return {
      how: 'its daemon, with an rspamc for each message',
      command: scanner,
      bulk: {
        how: `one rspamc for all, and ${CORES} workers`,
        count: 1000,
        score: (paths) =>
          expectAnswers(pipe([...scanner, `--max-requests=${4 * CORES}`, ...paths]), SCORE, paths.length),
      },
    };
  },
};
