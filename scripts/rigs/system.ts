import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const LOOPBACK = '127.0.0.1';

export const makeTemporaryFolder = (purpose: string) => mkdtempSync(join(tmpdir(), `junco-${purpose}-`));
export const removeFolder = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export const hasEnded = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

export async function endProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM') {
  if (hasEnded(child)) return;
  const lastResort = setTimeout(() => child.kill('SIGKILL'), 15_000);
  child.kill(signal);
  await once(child, 'exit');
  clearTimeout(lastResort);
}
