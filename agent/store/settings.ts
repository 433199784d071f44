import { isDeepStrictEqual } from 'node:util';
import { LowSync, type SyncAdapter } from 'lowdb';
import english from 'zod/v4/locales/en.js';
import * as z from 'zod/mini';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { type Account, accountSchema, type Config, configSchema, DEFAULT_CONFIG } from '../../shared/settings.ts';
import { writeAtomically } from './atomic-file.ts';
import type { Home } from './home.ts';
import { damaged, readVersionedJson, versionedJson } from './json-file.ts';

const VERSION = 1;
const AFTERWARDS = 'and use "junco restore" on a backup or start afresh';

export interface SettingsData {
  config: Config;
  accounts: Account[];
  whitelist: string[];
  blocklist: string[];
}

// Strict, because a misspelt key would otherwise do nothing and vanish at the next write.
const settingsSchema = z.strictObject({
  config: z._default(z.partial(z.strictObject(configSchema.shape)), {}),
  accounts: z._default(
    z
      .array(z.strictObject(accountSchema.shape))
      .check(z.refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'two have the same name')),
    [],
  ),
  whitelist: z._default(z.array(z.string()), []),
  blocklist: z._default(z.array(z.string()), []),
});

function validate(content: unknown, refuse: (fault: string) => JuncoError): SettingsData {
  const result = settingsSchema.safeParse(content, { error: english().localeError });
  if (result.success) return { ...result.data, config: { ...DEFAULT_CONFIG, ...result.data.config } };
  const [issue] = result.error.issues;
  throw refuse([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

export function parseSettings(content: unknown, path: string, afterwards?: string): SettingsData {
  return validate(content, (fault) => damaged(path, fault, afterwards));
}

function syncedFile(path: string): SyncAdapter<SettingsData> {
  return {
    read() {
      const content = readVersionedJson(path, VERSION, AFTERWARDS);
      return content && parseSettings(content, path, AFTERWARDS);
    },
    write: (data) => writeAtomically(path, versionedJson(VERSION, data)),
  };
}

/** Accounts, configuration and the whitelist and block list entries that the person typed. */
export class Settings {
  /** Why the file, as last edited, cannot be used. */
  problem: string | null = null;
  readonly #file: LowSync<SettingsData>;

  private constructor(file: LowSync<SettingsData>) {
    this.#file = file;
  }

  static open(home: Home): Settings {
    const file = new LowSync(syncedFile(home.settings), {
      config: { ...DEFAULT_CONFIG },
      accounts: [],
      whitelist: [],
      blocklist: [],
    });
    file.read();
    return new Settings(file);
  }

  get data(): SettingsData {
    return this.#file.data;
  }

  /** Takes over edits made to the file, and says whether there were any. A damaged file changes nothing. */
  reload(): boolean {
    try {
      const edited = this.#edited();
      this.problem = null;
      if (edited) this.#file.data = edited;
      return edited !== null;
    } catch (error) {
      this.problem = messageOf(error);
      throw error;
    }
  }

  #edited(): SettingsData | null {
    const onDisk = this.#file.adapter.read();
    return isDeepStrictEqual(onDisk, JSON.parse(JSON.stringify(this.data))) ? null : onDisk;
  }

  /** Changes nothing, in memory or on disk, unless the result is valid and saved. */
  update(change: (draft: SettingsData) => void): void {
    if (this.#edited()) throw new JuncoError('The settings file was edited a moment ago; try again.');
    const draft = structuredClone(this.data);
    change(draft);
    const next = validate(
      draft,
      (fault) => new JuncoError(`That setting is not valid (${fault}); nothing was changed.`),
    );
    this.#file.adapter.write(next);
    this.#file.data = next;
  }
}
