import { JuncoError } from '../../../shared/errors.ts';
import type { Account } from '../../../shared/settings.ts';
import { SECOND } from '../../../shared/time.ts';
import { peekCertificate } from '../../imap/certificate.ts';
import { Connection } from '../../imap/connection.ts';
import { Authenticator } from '../../imap/credentials.ts';
import { SignInError } from '../../imap/failure.ts';
import { providerOfHost } from '../../imap/providers.ts';
import { type Survey, surveyFolders } from '../../imap/roles.ts';
import { trialSlot } from '../../service/account-trial.ts';
import { findHome } from '../../store/home.ts';
import { read, write } from '../connect.ts';
import { askLogin, type Login } from './credentials.ts';
import { askText, choose, confirm, say } from './dialogue.ts';
import { askFolderChange } from './folders.ts';
import { askServer, findServer } from './server.ts';

/** A whole one is too wide for a terminal. */
const HALF_FINGERPRINT = 48;

/** On a connection of its own, because a running agent starts to learn from an account as soon as it is saved. */
async function survey(login: Login): Promise<Survey> {
  const timeoutMs = (await read('configGet', {})).timeoutSeconds * SECOND;
  const slot = trialSlot(login.password, (rotated) => (login.password = rotated));
  const connection = await new Authenticator(login.account, slot).signIn(
    (credentials) => new Connection(login.account, credentials, { timeoutMs }),
  );
  try {
    return await surveyFolders(connection);
  } finally {
    connection.close();
  }
}

async function offerCertificate(account: Account): Promise<string | undefined> {
  const { pem, fingerprint, subject, validTo } = await peekCertificate(account);
  say(
    'warn',
    `No known authority vouches for the certificate of ${account.host}. That is usual for a bridge or a server of your own, but it can mean that someone is listening in.`,
    `Issued to ${subject}, valid until ${validTo}, with the SHA-256 fingerprint`,
    fingerprint.slice(0, HALF_FINGERPRINT),
    fingerprint.slice(HALF_FINGERPRINT),
  );
  return (await confirm('Trust it, for this account only?', false)) ? pem : undefined;
}

/** Errors end in a remedy that names options of other commands, and here the next question is the remedy. */
function sayFailure(error: JuncoError, { host, port, user, oauth }: Account): void {
  if (!(error instanceof SignInError) || oauth) return say('error', error.message.replace(/;[^;]* --[^;]*$/, '.'));
  const hint = providerOfHost(host, port)
    ? []
    : ['Many providers want an app password, made in their security settings.'];
  say('error', `${host} refused the password for ${user}.`, ...hint);
}

async function askRemedy(account: Account, refused: boolean): Promise<Account> {
  const remedy = await choose(
    'What now?',
    [
      ['again', refused ? 'Sign in again' : 'Try again'],
      ['user', 'Change the user name'],
      ['server', 'Change the server'],
    ],
    refused ? 'again' : 'server',
  );
  if (remedy === 'user') return { ...account, user: await askText('User name', { initial: account.user }) };
  if (remedy === 'server') return { ...account, ...(await askServer(account)), certificate: undefined };
  return account;
}

async function signIn(first: Account): Promise<[Login, Survey]> {
  let account = first;
  for (;;) {
    try {
      const login = await askLogin(account);
      account = login.account;
      say('step', `Signing in to ${account.host}.`);
      const folders = await survey(login).catch(async (error: Error) => {
        const certificate = error.message.includes('cannot be trusted') && (await offerCertificate(account));
        if (!certificate) throw error;
        account = { ...account, certificate };
        login.account = account;
        return survey(login);
      });
      return [login, folders];
    } catch (error) {
      if (!(error instanceof JuncoError)) throw error;
      sayFailure(error, account);
      account = await askRemedy(account, error instanceof SignInError);
    }
  }
}

function sayWhatToExpect(secretStore: string, gmail: boolean): void {
  say(
    'info',
    secretStore === 'keychain'
      ? "Your sign-in is kept in the system's keychain."
      : `Your sign-in is kept in a file that only you can read: ${findHome().secrets}`,
    'Junco keeps a compact copy of the mail that it learns from, on this computer only; "junco forget" erases it.',
    'It never deletes mail, but most providers empty Junk after a month or less, so look there now and then.',
    ...(gmail ? ['Gmail takes each move to Spam as a spam report to Google.'] : []),
  );
}

/** Signs in, agrees on the folders and only then saves the account. Gives its name. */
export async function addAccount(address: string): Promise<string> {
  const known = (await read('accountList', {})).find(({ name, user }) =>
    [name.toLowerCase(), user.toLowerCase()].includes(address),
  );
  const [login, found] = await signIn(
    known ?? { name: address, user: address, mode: 'move', ...(await findServer(address)) },
  );
  let folders = found;
  for (;;) {
    const change = await askFolderChange(folders, login.account);
    if (!change) break;
    login.account = { ...login.account, ...change };
    folders = await survey(login);
  }
  const { account, password } = login;
  // An empty value drops what the account had.
  const { certificate = '', goodFolders = '', spamFolders = '', ignoredFolders = '' } = account;
  if (known)
    await write('accountSet', {
      name: known.name,
      changes: { ...account, certificate, goodFolders, spamFolders, ignoredFolders },
      password,
    });
  else sayWhatToExpect((await write('accountAdd', login)).secretStore, folders.gmail);
  return account.name;
}
