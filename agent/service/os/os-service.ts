import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { JuncoError, messageOf } from '../../../shared/errors.ts';
import { builtFile } from '../../built-file.ts';
import { writeAtomically } from '../../store/atomic-file.ts';
import { findHome, type Home, isSystemHome } from '../../store/home.ts';
import { readVersionedJson, versionedJson } from '../../store/json-file.ts';
import { Secrets } from '../../store/secrets.ts';
import { launchd } from './launchd.ts';
import type { Launch, Manager } from './manager.ts';
import { systemd } from './systemd.ts';
import { taskScheduler } from './task-scheduler.ts';

const RECORD_VERSION = 1;
const XDG_VARIABLES = ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME'];
/** Links that outlive an upgrade of Node, as the versioned folder behind them does not. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];
const REINSTALL = 'run "junco service install" again';

const dataFolder = (home: Home): string => dirname(home.ledger);
/** Says which Node and which Junco the service runs, in one form for every system. */
const recordOf = (home: Home): string => join(dataFolder(home), 'service.json');

function managerOf(home: Home): Manager {
  const folder = dataFolder(home);
  const name = isSystemHome(home) ? 'junco' : `junco-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}`;
  if (process.platform === 'win32') return taskScheduler(name, folder);
  return process.platform === 'darwin' ? launchd(name) : systemd(name);
}

function currentLaunch(home: Home): Launch {
  // An empty variable counts as unset, and hides any value that the service manager has.
  const carried = [...XDG_VARIABLES, 'NODE_EXTRA_CA_CERTS'].map((name) => {
    const path = process.env[name];
    return [name, path ? resolve(path) : ''] as const;
  });
  return {
    node: LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === process.execPath) ?? process.execPath,
    junco: builtFile('junco.js'),
    environment: { JUNCO_HOME: isSystemHome(home) ? '' : dataFolder(home), ...Object.fromEntries(carried) },
  };
}

function save(files: Record<string, string | Uint8Array>): void {
  for (const [path, content] of Object.entries(files)) {
    try {
      mkdirSync(dirname(path), { recursive: true });
    } catch (error) {
      throw new JuncoError(`Cannot create ${dirname(path)} (${messageOf(error)}); check that you may write there.`);
    }
    writeAtomically(path, content);
  }
}

function installedManager(home: Home): Manager {
  if (!isServiceInstalled(home)) throw new JuncoError('The service is not installed; run "junco service install".');
  return managerOf(home);
}

export function isServiceInstalled(home: Home): boolean {
  return existsSync(managerOf(home).definition);
}

/** The command that starts the agent here. With a service installed, `junco run` would take its place. */
export function startCommand(): string {
  return isServiceInstalled(findHome()) ? 'junco service start' : 'junco run';
}

/** Installs the service, or renews it, and starts it. A failure leaves the files as they were. */
export async function installService(home: Home): Promise<string[]> {
  const manager = managerOf(home);
  if (!manager.isAvailable()) {
    throw new JuncoError(
      `This session cannot run ${manager.kind}; try from an ordinary login, or have your system start "junco run".`,
    );
  }
  const advice = manager.advice(new Secrets(home).accountsInKeychain());
  const launch = currentLaunch(home);
  const files = { ...manager.render(launch), [recordOf(home)]: versionedJson(RECORD_VERSION, launch) };
  const paths = Object.keys(files);
  const before = Object.fromEntries(paths.filter(existsSync).map((path) => [path, readFileSync(path)]));
  try {
    save(files);
    await manager.register();
  } catch (error) {
    if (!(manager.definition in before)) await manager.unregister();
    for (const path of paths.filter(existsSync)) rmSync(path);
    save(before);
    throw error;
  }
  return [
    `Junco is started as ${manager.kind}, and will start whenever you log in.`,
    'See how it is doing with "junco status" and "junco service logs".',
    ...advice,
  ];
}

export async function uninstallService(home: Home): Promise<string[]> {
  if (!isServiceInstalled(home)) return ['The service is not installed.'];
  const manager = managerOf(home);
  if (!manager.isAvailable()) {
    throw new JuncoError(`This session cannot stop ${manager.kind}; try again from an ordinary login.`);
  }
  await manager.unregister();
  for (const path of [manager.definition, ...manager.companions, recordOf(home)]) rmSync(path, { force: true });
  return ['The service is stopped and removed. Your accounts and lessons are kept.'];
}

export function startService(home: Home): string[] {
  const trouble = serviceTrouble(home);
  if (trouble) throw new JuncoError(trouble);
  installedManager(home).start();
  return ['The service is started.'];
}

export async function stopService(home: Home): Promise<string[]> {
  await installedManager(home).stop();
  return ['The service is stopped until you next log in or run "junco service start".'];
}

/** Why the installed service cannot run, with the remedy. Null if it can, or if none is installed. */
export function serviceTrouble(home: Home): string | null {
  if (!isServiceInstalled(home)) return null;
  let record: Record<string, unknown> | null;
  try {
    record = readVersionedJson(recordOf(home), RECORD_VERSION);
  } catch {
    return `The service's record ${recordOf(home)} cannot be read; ${REINSTALL}.`;
  }
  if (!record) return `The service was installed for another data folder; ${REINSTALL}.`;
  const needed = [String(record.node), String(record.junco), ...managerOf(home).companions];
  const missing = needed.find((path) => !existsSync(path));
  return missing ? `The service runs ${missing}, which is no longer there; ${REINSTALL}.` : null;
}
