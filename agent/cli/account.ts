import { type Command, Option } from 'commander';
import { accountNamed } from '../../shared/names.ts';
import { JuncoError } from '../../shared/errors.ts';
import type { Status } from '../../shared/replies.ts';
import type { Account } from '../../shared/settings.ts';
import { counted } from '../../shared/wording.ts';
import { startCommand } from '../service/os/os-service.ts';
import { withTicket } from '../store/command-tickets.ts';
import { findHome } from '../store/home.ts';
import { addFoldersCommand, chosenUses, type UseOptions, withUseOptions } from './account-folders.ts';
import { obtainSecret, type Secret, type SecretOptions, usesOAuth } from './account-secret.ts';
import { jsonOption, wholeNumber, withChoices } from './arguments.ts';
import { read, withCall, write } from './connect.ts';
import { columns, type JsonOption, note, report } from './output.ts';
import { trainWithProgress } from './progress.ts';
import { describeLessons, NO_ACCOUNTS } from './status.ts';

type AccountOptions = Partial<Omit<Account, 'name' | 'watchFolders' | 'oauth'>> &
  JsonOption &
  UseOptions &
  SecretOptions & { watchFolder?: string[] };
type AddOptions = AccountOptions & Pick<Account, 'user'>;

/** IMAP's plain port, and the one that local bridges use for it. */
const STARTTLS_PORTS = [143, 1143];

const KEPT = {
  keychain: "is kept in the system's keychain",
  file: 'is kept in a file that only you can read',
  command: 'is not stored; Junco runs your command whenever it signs in',
};

export function portAndTls(given: Pick<AccountOptions, 'port' | 'tls'>): Pick<Account, 'port' | 'tls'> {
  const tls = given.tls ?? (STARTTLS_PORTS.includes(given.port ?? 993) ? 'starttls' : 'implicit');
  return { port: given.port ?? (tls === 'implicit' ? 993 : 143), tls };
}

function choiceOption(flags: string, description: string, choices: string[]): Option {
  return withChoices(new Option(flags, description), choices);
}

function withAccountOptions(command: Command, { adding }: { adding: boolean }): Command {
  return command
    .argument('<name>', 'your name for the account')
    .option(
      '--host <host>',
      adding ? 'the IMAP server; without it, Junco looks it up by your address' : 'the IMAP server',
    )
    .option('--port <port>', 'usually 993, or 143 with STARTTLS', wholeNumber(65_535))
    .addOption(new Option('--user <user>', 'the login, usually your address').makeOptionMandatory(adding))
    .option('--password-stdin', 'read the password from standard input')
    .option('--password-command <command>', 'run this, without a shell, whenever the password is needed')
    .addOption(choiceOption('--secret-store <store>', 'where to keep the password or sign-in', ['keychain', 'file']))
    .addOption(choiceOption('--oauth <provider>', 'sign in with OAuth instead', ['google', 'microsoft']))
    .option('--client-id <id>', 'your own OAuth client')
    .option('--client-secret-stdin', "read the OAuth client's secret from standard input")
    .option('--issuer <url>', "another OAuth authority, such as a Microsoft 365 tenant's")
    .option('--device-code', 'sign in to Microsoft on another device')
    .option('--certificate <file>', 'trust this private certificate or authority, for this account only')
    .addOption(choiceOption('--tls <kind>', 'none is for loopback only', ['implicit', 'starttls', 'none']))
    .addOption(choiceOption('--mode <mode>', 'watch scores and learns, but moves nothing', ['move', 'watch']))
    .option('--junk-folder <folder>', "use this as Junk instead of the server's choice")
    .option('--sent-folder <folder>', 'likewise for Sent')
    .option('--trash-folder <folder>', 'likewise for Trash')
    .option('--watch-folder <folder>', 'filter this besides INBOX; can be repeated', (folder, earlier?: string[]) => [
      ...(earlier ?? []),
      folder,
    ])
    .addOption(jsonOption());
}

async function changesIn(options: AccountOptions): Promise<Partial<Account>> {
  const { host, port, user, tls, mode, junkFolder, sentFolder, trashFolder } = options;
  const certificate =
    options.certificate && (await import('../imap/certificate.ts')).readCertificate(options.certificate);
  const watchFolders = options.watchFolder?.filter(Boolean);
  const fields = { host, port, user, tls, mode, junkFolder, sentFolder, trashFolder, watchFolders, certificate };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function describeAccounts(accounts: Account[]): string[] {
  if (accounts.length === 0) return [NO_ACCOUNTS];
  const rows = accounts.map(({ name, user, host, port, tls, mode, ...folders }) => {
    const named = Object.entries({
      junk: folders.junkFolder,
      sent: folders.sentFolder,
      trash: folders.trashFolder,
      watch: folders.watchFolders?.join(', '),
    }).flatMap(([role, folder]) => (folder ? [`${role}: ${folder}`] : []));
    return [name, user, `${host}:${port}`, tls, mode, named.join('; ')];
  });
  const anyFolders = rows.some((row) => row.at(-1));
  return columns([['NAME', 'USER', 'SERVER', 'TLS', 'MODE', anyFolders ? 'FOLDERS' : ''], ...rows]);
}

function describeAdded(name: string, status: Status): string[] {
  const { problem, warnings = [] } = status.accounts.find((account) => account.name === name) ?? {};
  return [
    `Added ${name}.`,
    ...describeLessons(status),
    ...(problem ? [problem] : []),
    ...warnings,
    ...(status.running ? [] : [`Start filtering with "${startCommand()}".`]),
  ];
}

async function serverFor(options: AddOptions): Promise<Pick<Account, 'host' | 'port' | 'tls' | 'user'>> {
  const { host, user } = options;
  if (host !== undefined) return { host, user, ...portAndTls(options) };
  const { found } = user.includes('@') ? await read('accountDiscover', { address: user }) : { found: null };
  if (!found) throw new JuncoError(`Junco found no IMAP server for ${user}; name it with --host.`);
  if (found.needsConfirming) {
    throw new JuncoError(
      `Published settings say that your mail is at ${found.host}, port ${found.port}, which is outside your address's domain; if that is your provider, name it with --host.`,
    );
  }
  note(`Your mail is at ${found.host}.`);
  if (found.provider && !usesOAuth(options)) note(`${found.provider.passwordHint}.`);
  const { port, tls } = (options.port ?? options.tls) ? portAndTls(options) : found;
  return { host: found.host, user: found.user, port, tls };
}

async function add(typed: string, options: AddOptions): Promise<void> {
  const changes = await changesIn(options);
  const server = await serverFor(options);
  const { host, user } = server;
  const { password, command, oauth } = await obtainSecret(user, options);
  const account: Account = { name: typed, mode: 'move', ...changes, ...server, oauth };
  const folderUses = chosenUses(options);
  const { name, status } = await withCall('write', async (call) => {
    const { name, secretStore } = await withTicket(findHome(), command, (commandTicket) =>
      call('accountAdd', { account, folderUses, password, commandTicket, secretStore: options.secretStore }),
    );
    note(`Signed in to ${host}. Your ${oauth ? 'sign-in' : 'password'} ${KEPT[secretStore]}.`);
    note('Learning from the mail that is already there.');
    note('Junco keeps a compact copy of what it learns on this machine; "junco forget" erases it.');
    return { name, status: await trainWithProgress(call, name) };
  });
  const added = status.accounts.find((other) => other.name === name);
  if (!added?.trained) {
    throw new JuncoError(added?.problem ?? 'Learning stopped early; repeat this command to go on where it left off.');
  }
  report(options, status, () => describeAdded(name, status));
}

async function set(name: string, options: AccountOptions): Promise<void> {
  const changes = await changesIn(options);
  const { secretStore } = options;
  let secret: Secret = {};
  if (options.passwordStdin || options.passwordCommand !== undefined || usesOAuth(options)) {
    const earlier = accountNamed(await read('accountList', {}), name);
    // For an account with a password, signing in again is being asked for it.
    const asked = earlier.oauth ? options : { ...options, signIn: undefined };
    secret = await obtainSecret(options.user ?? earlier.user, asked, earlier);
    if (secret.oauth) changes.oauth = secret.oauth;
  } else if (Object.keys(changes).length === 0 && !secretStore) {
    throw new JuncoError('Say what to change, such as --mode watch; "junco account set --help" lists the options.');
  }
  const account = await withTicket(findHome(), secret.command, (commandTicket) =>
    write('accountSet', { name, changes, password: secret.password, commandTicket, secretStore }),
  );
  report(options, account, () => describeAccounts([account]));
}

async function rename(name: string, to: string, options: JsonOption): Promise<void> {
  report(options, await write('accountRename', { name, to }), (account) => [`Renamed ${name} to ${account.name}.`]);
}

async function remove(name: string, options: JsonOption & { forget?: boolean }): Promise<void> {
  report(options, await write('accountRemove', { name, forget: options.forget }), ({ forgotten, leftInKeychain }) => [
    options.forget
      ? `Removed ${name} and forgot ${counted(forgotten, 'lesson')}.`
      : `Removed ${name}. What Junco learned from it is kept; "junco forget" erases lessons.`,
    ...(leftInKeychain
      ? [`The keychain is locked or gone, and may still hold its password; erase Junco's entry for ${name} there.`]
      : []),
  ]);
}

export function addAccountCommand(program: Command): void {
  const account = program.command('account').description('add, list, change or remove IMAP accounts');
  withUseOptions(withAccountOptions(account.command('add'), { adding: true }))
    .description('sign in to an account and learn from its existing mail')
    .action(add);
  account
    .command('list')
    .description('list the accounts')
    .addOption(jsonOption())
    .action(async (options: JsonOption) => report(options, await read('accountList', {}), describeAccounts));
  withAccountOptions(account.command('set'), { adding: false })
    .description('change an account; an empty folder name or certificate drops that choice')
    .option('--sign-in', 'ask for the password again, or repeat the OAuth sign-in')
    .action(set);
  addFoldersCommand(account);
  account
    .command('rename')
    .description('give an account another name; its password, lessons and history follow')
    .argument('<name>')
    .argument('<new-name>')
    .addOption(jsonOption())
    .action(rename);
  account
    .command('remove')
    .description('stop filtering an account and erase its password; its mail is not touched')
    .argument('<name>')
    .option('--forget', 'also erase the lessons that came from it')
    .addOption(jsonOption())
    .action(remove);
}
