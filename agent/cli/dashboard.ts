import type { Command } from 'commander';
import { MINUTE } from '../../shared/time.ts';
import { jsonOption } from './arguments.ts';
import { read } from './connect.ts';
import { type JsonOption, note, report } from './output.ts';

async function dashboard(options: JsonOption & { open: boolean }): Promise<void> {
  const link = await read('dashboardLink', {});
  report(options, link, ({ url }) => [url]);
  if (options.json) return;
  note(`The link works once, for ${Math.round((link.expiresAt - Date.now()) / MINUTE)} minutes.`);
  if (!options.open || process.env.SSH_CONNECTION) {
    const { port } = new URL(link.url);
    note(`From another computer, first run there: ssh -N -L ${port}:127.0.0.1:${port} THIS-COMPUTER`);
    return;
  }
  note('Opening it in your browser. If nothing appears, paste it there.');
  const { default: open } = await import('open');
  await open(link.url).catch(() => note('No browser could be started.'));
}

export function addDashboardCommand(program: Command): void {
  program
    .command('dashboard')
    .description('open the dashboard in your browser')
    .option('--no-open', 'only print its address')
    .addOption(jsonOption())
    .action(dashboard);
}
