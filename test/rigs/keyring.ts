import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { endProcess, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';

const ROOT = '/org/freedesktop/secrets';
const LOGIN = `${ROOT}/collection/login`;

/** It names no service folders, so the bus starts nothing, and every unlock prompt counts as dismissed. */
const busConfig = (address: string): string => `<busconfig>
  <type>session</type>
  <listen>${address}</listen>
  <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>
</busconfig>`;

/** Real gnome-keyring, unlocked, on a bus of its own. */
export async function startKeyring() {
  const folder = makeTemporaryFolder('keyring');
  const address = `unix:path=${join(folder, 'bus')}`;
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DBUS_SESSION_BUS_ADDRESS: address };
  const children: ChildProcess[] = [];
  let daemon: ChildProcess;
  let traffic = '';

  async function launch(program: string, args: string[], input = ''): Promise<ChildProcess> {
    const child = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
    await once(child, 'spawn');
    children.unshift(child);
    child.stdin.on('error', () => {}).end(input);
    return child;
  }

  async function send(...args: string[]): Promise<string> {
    const options = ['--print-reply', '--dest=org.freedesktop.secrets'];
    return (await promisify(execFile)('dbus-send', [...options, ...args], { env })).stdout;
  }

  async function logIn(): Promise<void> {
    daemon = await launch('gnome-keyring-daemon', ['--foreground', '--components=secrets', '--unlock'], 'login');
    const property = ['string:org.freedesktop.Secret.Collection', 'string:Locked'];
    await waitFor(async () => /false/.test(await send(LOGIN, 'org.freedesktop.DBus.Properties.Get', ...property)));
  }

  const stop = (): Promise<void> => endProcess(daemon, 'SIGKILL');

  async function close(): Promise<void> {
    for (const child of children) await endProcess(child, 'SIGKILL');
    removeFolder(folder);
  }

  try {
    writeFileSync(join(folder, 'bus.conf'), busConfig(address));
    const bus = await launch('dbus-daemon', ['--nofork', '--print-address', `--config-file=${folder}/bus.conf`]);
    bus.stdout?.on('data', (text) => (traffic += text));
    await waitFor(() => traffic.includes(address));
    const monitor = await launch('dbus-monitor', ["type='method_call',interface='org.freedesktop.Secret.Prompt'"]);
    monitor.stdout?.on('data', (text) => (traffic += text));
    await waitFor(() => traffic.includes('NameLost'));
    await logIn();
  } catch (error) {
    await close();
    throw error;
  }

  return {
    address,
    /** How many unlock prompts were asked for. */
    prompts: (): number => traffic.match(/member=Prompt\b/g)?.length ?? 0,
    lock: () => send(ROOT, 'org.freedesktop.Secret.Service.Lock', `array:objpath:${LOGIN}`),
    unlock: () => stop().then(logIn),
    freeze: () => daemon.kill('SIGSTOP'),
    stop,
    close,
  };
}
