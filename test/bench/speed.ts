import { print } from '../../agent/cli/output.ts';
import { JuncoError } from '../../shared/errors.ts';
import type { Row } from './speed/row.ts';

const SECTIONS: Record<string, () => Promise<{ default: () => Promise<Row[]> }>> = {
  files: () => import('./speed/files.ts'),
  peers: () => import('./speed/peers.ts'),
  imap: () => import('./speed/imap.ts'),
  backlog: () => import('./speed/backlog.ts'),
  training: () => import('./speed/training.ts'),
  busy: () => import('./speed/busy.ts'),
  dashboard: () => import('./speed/dashboard.ts'),
  idle: () => import('./speed/idle.ts'),
  commands: () => import('./speed/commands.ts'),
  'large-mailbox': () => import('./speed/large-mailbox.ts'),
  endurance: () => import('./speed/endurance.ts'),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = chosen.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new JuncoError(`There is no section ${unknown}; choose from ${Object.keys(SECTIONS).join(', ')}.`);

for (const name of chosen) {
  const rows = await (await SECTIONS[name]()).default();
  print(['', `| ${name} | Measured | Target |`, '| --- | --- | --- |']);
  print(rows.map(({ what, measured, target = '' }) => `| ${what} | ${measured} | ${target} |`));
}
