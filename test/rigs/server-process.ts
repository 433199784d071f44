import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { endProcess, hasEnded, LOOPBACK } from '../../scripts/rigs/system.ts';

// The server leads its own process group, which ends with this process even when no clean-up gets to run.
const RUN_WHILE_STDIN_IS_OPEN = 'exec 3<&0; (cat <&3; kill -s KILL -- -$$) >/dev/null 2>&1 & exec "$@"';

export const spawnServer = (command: string[], options: SpawnOptions) =>
  spawn('sh', ['-c', RUN_WHILE_STDIN_IS_OPEN, 'sh', ...command], {
    ...options,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });

/** Sessions outlive a master that is asked to stop, so this ends the process group that it leads. */
export async function killServer(master: ChildProcess) {
  if (hasEnded(master) || master.pid === undefined) return;
  process.kill(-master.pid, 'SIGKILL');
  await endProcess(master, 'SIGKILL');
}

export async function accepts(port: number) {
  const socket = connect(port, LOOPBACK);
  await once(socket, 'data').finally(() => socket.destroy());
}
