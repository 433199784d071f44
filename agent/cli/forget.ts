import type { Command } from 'commander';
import { JuncoError } from '../../shared/errors.ts';
import type { Replies } from '../../shared/replies.ts';
import { counted } from '../../shared/wording.ts';
import { jsonOption, PATHS_HELP, wholeNumber } from './arguments.ts';
import { write } from './connect.ts';
import { confirmOrRefuse } from './input.ts';
import { failToRead, type JsonOption, report } from './output.ts';

interface ForgetOptions extends JsonOption {
  id?: number;
  identity?: string;
  sender?: string;
  all?: boolean;
  yes?: boolean;
}

async function forgetFiles(paths: string[]): Promise<Replies['forget']> {
  const [{ messagesIn }, { identify }] = await Promise.all([import('./batches.ts'), import('../mail/identity.ts')]);
  const identities: string[] = [];
  for await (const item of messagesIn(paths)) {
    if ('raw' in item) identities.push(identify(item.raw));
    else failToRead(item);
  }
  return write('forget', { identities });
}

async function forget(paths: string[], { id, identity, sender, all, yes }: ForgetOptions): Promise<Replies['forget']> {
  if ([paths[0], id, identity, sender, all].filter((choice) => choice !== undefined).length !== 1) {
    throw new JuncoError('Say what to forget with exactly one of: message files, --id, --identity, --sender, --all.');
  }
  if (id !== undefined) return write('forget', { historyId: id });
  if (identity !== undefined) return write('forget', { identities: [identity] });
  if (sender !== undefined) return write('forget', { sender });
  if (!all) return forgetFiles(paths);
  if (!yes) await confirmOrRefuse('Erase everything that Junco has learned? This cannot be undone.');
  return write('forget', { all });
}

export function addForgetCommand(program: Command): void {
  program
    .command('forget')
    .description("erase lessons: one, a sender's, or all")
    .argument('[path...]', PATHS_HELP)
    .option('--id <id>', 'the lesson of this entry in "junco history"', wholeNumber())
    .option('--identity <identity>', 'the lesson of the message with this id, or with this identity from --json')
    .option('--sender <address>', 'every lesson from this sender')
    .option('--all', 'every lesson')
    .option('-y, --yes', 'do not ask before --all')
    .addOption(jsonOption())
    .action(async (paths: string[], options: ForgetOptions) =>
      report(options, await forget(paths, options), ({ forgotten }) => [`Forgot ${counted(forgotten, 'lesson')}.`]),
    );
}
