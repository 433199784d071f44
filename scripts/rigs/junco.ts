import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { HistoryEntry, Status } from '../../shared/replies.ts';
import type { Login } from './mail-client.ts';
import { endProcess, hasEnded, makeTemporaryFolder, removeFolder } from './system.ts';
import { waitFor } from './wait-for.ts';

const COMMAND = fileURLToPath(new URL('../../dist/junco.js', import.meta.url));

export const accountAddArguments = (name: string, { host, port, user }: Login) =>
  ['account', 'add', name].concat(
    '--host',
    host,
    '--port',
    `${port}`,
    '--user',
    user,
    '--password-stdin',
    '--tls',
    'none',
  );

/** The built command with a temporary home: a copy of `template`, or else a new one with no starter model. */
export async function openJunco(template?: string, command = COMMAND) {
  const folder = makeTemporaryFolder('home');
  const home = join(folder, 'home');
  const children: ChildProcess[] = [];
  let closed = false;

  function launch(args: string[], input: string | Buffer = '') {
    if (closed) throw new Error('This Junco was closed, and a command would recreate its home.');
    const env = { ...process.env, JUNCO_HOME: home, NO_COLOR: '1' };
    const child = spawn(process.execPath, [command, ...args], { env });
    children.push(child);
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => {}).end(input);
    const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
    return { child, output, ended, stop: (signal?: NodeJS.Signals) => endProcess(child, signal) };
  }

  async function succeed(args: string[], input?: string) {
    const { code, stdout, stderr } = await launch(args, input).ended;
    if (code !== 0) throw new Error(`junco ${args.join(' ')} ended with ${code}: ${stderr}`);
    return stdout;
  }

  const json = async (...args: string[]) => JSON.parse(await succeed([...args, '--json']));
  const status = (): Promise<Status> => json('status');

  const junco = {
    home,
    /** Starts a command and leaves it running. */
    launch,
    /** Runs a command that may fail. */
    attempt: (args: string[], input?: string | Buffer) => launch(args, input).ended,
    /** Runs a command that must succeed, and gives its output. */
    run: (...args: string[]) => succeed(args),
    json,
    status,
    lessons: async () => (await status()).lessons,
    history: (): Promise<HistoryEntry[]> => json('history'),
    catchUp: () => succeed(['run', '--once']),
    addAccount: (login: Login, name = 'main') => succeed(accountAddArguments(name, login), login.password),

    /** Starts the agent and waits until it has connected every account. */
    async start() {
      const agent = launch(['run']);
      await waitFor(async () => {
        if (hasEnded(agent.child)) return;
        const { running, accounts } = await status();
        return running && accounts.every(({ state }) => /filtering|standing-by|watching/.test(state));
      }).catch((cause) => {
        throw new Error(`The agent did not get ready: ${agent.output.stderr}`, { cause });
      });
      if (hasEnded(agent.child)) throw new Error(`The agent ended: ${agent.output.stderr}`);
      return agent;
    },

    /** Saves messages as .eml files outside the home, and gives their folder. */
    save(messages: Buffer[]) {
      const saved = mkdtempSync(join(folder, 'mail-'));
      for (const [index, raw] of messages.entries()) writeFileSync(join(saved, `${index}.eml`), raw);
      return saved;
    },

    async close() {
      closed = true;
      await Promise.all(children.map((child) => endProcess(child, 'SIGKILL')));
      removeFolder(folder);
    },
  };

  try {
    mkdirSync(home, { mode: 0o700 });
    if (template) cpSync(template, home, { recursive: true });
    // The starter model has seen the SpamAssassin corpus, which would flatter any result on it.
    else await junco.run('config', 'set', 'backgroundWeight', '0');
  } catch (error) {
    await junco.close();
    throw error;
  }
  return junco;
}

export type Junco = Awaited<ReturnType<typeof openJunco>>;
