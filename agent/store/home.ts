import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { JuncoError, messageOf } from '../../shared/errors.ts';

/** The path of each file that Junco keeps. */
export interface Home {
  settings: string;
  ledger: string;
  snapshot: string;
  secrets: string;
  lock: string;
  api: string;
  notices: string;
  log: string;
}

const systemFolders = envPaths('junco', { suffix: '' });

function layOut({ config, data, log }: Record<'config' | 'data' | 'log', string>): Home {
  return {
    settings: join(config, 'settings.json'),
    ledger: join(data, 'ledger.sqlite'),
    snapshot: join(data, 'model.snapshot'),
    secrets: join(data, 'secrets.json'),
    lock: join(data, 'agent.lock'),
    api: join(data, 'api.json'),
    notices: join(data, 'notices.json'),
    log: join(log, 'junco.log'),
  };
}

function withFolders(home: Home): Home {
  for (const folder of new Set(Object.values(home).map(dirname))) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw new JuncoError(`Cannot create ${folder} (${messageOf(error)}); set JUNCO_HOME to a folder you can write.`);
    }
  }
  return home;
}

/** A home with everything in one folder, which is created if need be. */
export function homeUnder(folder: string): Home {
  const root = resolve(folder);
  return withFolders(layOut({ config: root, data: root, log: root }));
}

export function findHome(): Home {
  const chosen = process.env.JUNCO_HOME;
  return chosen ? homeUnder(chosen) : withFolders(layOut(systemFolders));
}

export function isSystemHome(home: Home): boolean {
  return !process.env.JUNCO_HOME && home.secrets === layOut(systemFolders).secrets;
}
