import type { Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import type { Config } from '../../shared/settings.ts';
import { spelledAs } from '../../shared/names.ts';
import { jsonOption } from './arguments.ts';
import { read, withCall } from './connect.ts';
import { columns, type JsonOption, report } from './output.ts';

function keyOf(config: Config, typed: string): keyof Config {
  const key = spelledAs(typed, Object.keys(config) as (keyof Config)[]);
  if (key) return key;
  throw new JuncoError(`There is no setting "${typed}"; choose from ${Object.keys(config).join(', ')}.`);
}

function parseLike(current: unknown, key: string, text: string): unknown {
  if (key === 'classifier') return text.toLowerCase();
  if (typeof current === 'string') return text;
  if (typeof current === 'boolean') {
    if (/^(true|on|yes|false|off|no)$/i.test(text)) return /^(true|on|yes)$/i.test(text);
    throw new JuncoError(`The setting ${key} takes true or false, not "${text}".`);
  }
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new JuncoError(`The setting ${key} takes a number, not "${text}".`);
}

async function get(key: string | undefined, options: JsonOption): Promise<void> {
  const config = await read('configGet', {});
  if (key !== undefined) report(options, config[keyOf(config, key)], (value) => [String(value)]);
  else report(options, config, () => columns(Object.entries(config).map(([name, value]) => [name, String(value)])));
}

async function set(typed: string, text: string, options: JsonOption): Promise<void> {
  const config = await withCall('write', async (call) => {
    const before = await call('configGet', {});
    const key = keyOf(before, typed);
    const accounts = key === 'digestAccount' ? await call('accountList', {}) : [];
    const spelled =
      spelledAs(
        text,
        accounts.map(({ name }) => name),
      ) ?? text;
    return call('configSet', { [key]: parseLike(before[key], key, spelled) });
  });
  const key = keyOf(config, typed);
  report(options, config, () => [`${key} is now ${config[key]}.`]);
}

export function addConfigCommand(program: Command): void {
  const config = program.command('config').description('show or change settings');
  config.command('get').description('show one setting, or all').argument('[key]').addOption(jsonOption()).action(get);
  config
    .command('set')
    .description('change a setting')
    .argument('<key>', 'a key from "junco config get"')
    .argument('<value>')
    .addOption(jsonOption())
    .action(set);
}
