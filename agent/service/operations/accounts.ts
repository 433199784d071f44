import { accountNamed, findNamed, isSameName } from '../../../shared/names.ts';
import type { ChosenUse, FoundServer } from '../../../shared/api/accounts.ts';
import { JuncoError } from '../../../shared/errors.ts';
import { type Account, accountSchema, type SecretStore } from '../../../shared/settings.ts';
import { type Provider, providerOfHost, tidyPassword } from '../../imap/providers.ts';
import { renameAccount } from '../../store/account-rename.ts';
import { forget } from '../../store/forget.ts';
import { runPasswordCommand } from '../../store/password-command.ts';
import { sameHost, sameMailbox, surveyAccount, type Trial, trialSlot, tryAccount } from '../account-trial.ts';
import type { Context } from '../context.ts';
import { validate } from '../validate.ts';
import type { Operation } from './operation.ts';
import { accountStatus, status } from './status.ts';

const nameTaken = (name: string): JuncoError =>
  new JuncoError(`There is already an account called ${name}; choose another name, or remove it first.`);

/** The account that this one signs in to again, if any. */
function namesakeOf(account: Account, { settings }: Pick<Context, 'settings'>): Account | undefined {
  const { accounts } = settings.data;
  const namesake =
    findNamed(accounts, account.name, ({ name }) => name) ??
    accounts.find(({ name }) => isSameName(name, account.name));
  if (namesake && !sameMailbox(namesake, account)) throw nameTaken(namesake.name);
  return namesake;
}

interface GivenSecret {
  password?: string;
  secretStore?: SecretStore;
  commandTicket?: string;
}

/** Stores a new password, grant or command once it is seen to work; a grant as the provider has rotated it. */
async function adoptSecret(
  account: Account,
  uses: ChosenUse[],
  { password, secretStore, commandTicket }: GivenSecret,
  context: Pick<Context, 'settings' | 'places' | 'secrets'>,
): Promise<Trial & { store: SecretStore | 'command' }> {
  const { secrets } = context;
  const command = commandTicket === undefined ? undefined : secrets.commandFor(commandTicket);
  const given = command ? await runPasswordCommand(command) : password;
  if (!given) throw new JuncoError(`Give a password for ${account.name}.`);
  const slot = trialSlot(account.oauth || command ? given : tidyPassword(account.host, given));
  const trial = await tryAccount(account, uses, slot, context);
  const secret = await slot.get();
  const store = await secrets
    .slot(account)
    .queue.run<SecretStore | 'command'>(() =>
      command ? secrets.setCommand(account, command) : secrets.set(account, secret, secretStore),
    );
  return { ...trial, store };
}

function moveSecret(account: Account, store: SecretStore, { secrets }: Pick<Context, 'secrets'>): Promise<SecretStore> {
  return secrets.slot(account).queue.run(async () => {
    const secret = secrets.storeOf(account.name) === 'command' ? null : await secrets.get(account);
    if (secret === null) throw new JuncoError(`No secret is stored for ${account.name}; add --sign-in.`);
    return secrets.set(account, secret, store);
  });
}

function save(account: Account, { settings, accounts }: Pick<Context, 'settings' | 'accounts'>): void {
  settings.update((draft) => {
    const index = draft.accounts.findIndex(({ name }) => name === account.name);
    if (index < 0) draft.accounts.push(account);
    else draft.accounts[index] = account;
  });
  accounts.update(account.name, { problem: null });
}

/** Gives what saves the account while its session is stopped. */
async function saving(before: Account | undefined, { account, survey }: Trial, context: Context): Promise<() => void> {
  const { relearnChangedFolders } = await import('../../learning/folder-uses.ts');
  return () => {
    // The ledger goes first: if the settings never follow, training learns the folders again as they were.
    if (before) relearnChangedFolders(context, before, account, survey);
    save(account, context);
    // UIDs of one mailbox mean nothing in another.
    if (before && (!sameHost(account, before) || account.user !== before.user))
      context.places.replaceFolders(account.name, []);
  };
}

function describeProvider(known: Provider | undefined): FoundServer['provider'] {
  if (!known) return null;
  const oauth = known.oauth ? (known.refusesPasswords ? 'required' : 'offered') : null;
  return { name: known.name, passwordHint: known.passwordHint, oauth };
}

export const accountDiscover: Operation<'accountDiscover'> = async (request) => {
  const { discover, domainOf, systemLookups } = await import('../../imap/discovery.ts');
  const address = request.address.trim().toLowerCase();
  if (request.server)
    return {
      found: {
        ...request.server,
        needsConfirming: false,
        provider: describeProvider(providerOfHost(request.server.host, request.server.port)),
      },
    };
  if (!domainOf(address)) throw new JuncoError('Give the whole address, like you@example.org.');
  const found = await discover(address, systemLookups(domainOf(address)));
  if (!found) return { found: null };
  const { server, needsConfirming, user = address } = found;
  const provider = describeProvider(found.provider ?? providerOfHost(server.host, server.port));
  return { found: { ...server, user, needsConfirming, provider } };
};

export const accountPreview: Operation<'accountPreview'> = async ({ account, password }, context) => {
  const namesake = namesakeOf(account, context);
  const merged = { ...namesake, ...account, name: namesake?.name ?? account.name, oauth: undefined };
  try {
    return { folders: (await surveyAccount(merged, trialSlot(tidyPassword(account.host, password)), context)).choices };
  } catch (error) {
    if (account.certificate || !(error instanceof JuncoError && error.message.includes('cannot be trusted')))
      throw error;
    const { peekCertificate } = await import('../../imap/certificate.ts');
    const { pem, fingerprint, subject, validTo } = await peekCertificate(account);
    return { certificate: { pem, fingerprint, subject, validTo } };
  }
};

export const accountAdd: Operation<'accountAdd'> = async (
  { account, folderUses = [], ...given },
  context,
  sessions,
) => {
  const namesake = namesakeOf(account, context);
  const name = namesake?.name ?? account.name;
  const trial = await adoptSecret({ ...namesake, ...account, name, oauth: account.oauth }, folderUses, given, context);
  await sessions.renew(name, await saving(namesake && { ...namesake, user: account.user }, trial, context));
  return { ...accountStatus(trial.account, context, sessions), secretStore: trial.store };
};

export const accountTrain: Operation<'accountTrain'> = async ({ name }, context, sessions) => {
  await (await sessions.of(accountNamed(context.settings.data.accounts, name).name)).train();
  return status({}, context, sessions);
};

export const accountFolders: Operation<'accountFolders'> = async ({ name }, context) => {
  const account = accountNamed(context.settings.data.accounts, name);
  return (await surveyAccount(account, context.secrets.slot(account), context)).choices;
};

export const accountSet: Operation<'accountSet'> = async (request, context, sessions) => {
  const { name: typed, changes, folderUses = [], ...given } = request;
  const isNewSecret = Boolean(given.password ?? given.commandTicket);
  const before = accountNamed(context.settings.data.accounts, typed);
  const { name } = before;
  const merged = Object.entries({ ...before, ...(isNewSecret && { oauth: '' }), ...changes, name }).filter(
    ([, value]) => value !== '',
  );
  const account = validate(accountSchema, Object.fromEntries(merged));
  let trial: Trial | undefined;
  if (isNewSecret) trial = await adoptSecret(account, folderUses, given, context);
  else if (folderUses.length > 0 || Object.keys(changes).some((key) => key !== 'mode')) {
    if (!sameHost(account, before) || 'oauth' in changes) {
      const secret = before.oauth ? 'sign-in' : 'password';
      throw new JuncoError(`The stored ${secret} is not sent to a new host; add --sign-in to give it again.`);
    }
    trial = await tryAccount(account, folderUses, context.secrets.slot(before), context);
  }
  if (given.secretStore && !isNewSecret) await moveSecret(before, given.secretStore, context);
  const commit = trial ? await saving(before, trial, context) : (): void => save(account, context);
  await sessions.renew(name, () => {
    commit();
    if (!isNewSecret && account.user !== before.user) context.secrets.rebind(before, account);
  });
  return trial?.account ?? account;
};

export const accountRename: Operation<'accountRename'> = async (request, context, sessions) => {
  const { settings, secrets, keeper } = context;
  const before = accountNamed(settings.data.accounts, request.name);
  const renamed = validate(accountSchema, { ...before, name: request.to.trim() });
  const [from, to] = [before.name, renamed.name];
  if (from === to) return before;
  const taken = settings.data.accounts.find(({ name }) => name !== from && isSameName(name, to));
  if (taken) throw nameTaken(taken.name);
  // A secret left under the new name belongs to another host.
  await secrets.remove(to);
  await sessions.renew(from, () => renameAccount({ from, to }, context));
  await keeper.rebuild();
  return renamed;
};

export const accountRemove: Operation<'accountRemove'> = async (request, context, sessions) => {
  const removed = accountNamed(context.settings.data.accounts, request.name);
  const { name } = removed;
  const removal = await context.secrets.slot(removed).queue.run(() => context.secrets.remove(name));
  const leftInKeychain = removal.leftInKeychain || undefined;
  await sessions.renew(name, () => {
    context.settings.update((draft) => {
      draft.accounts = draft.accounts.filter((account) => account.name !== name);
      if (draft.config.digestAccount === name) draft.config.digestAccount = '';
    });
    context.ledger.transaction(() => context.accounts.remove(name));
  });
  if (!request.forget) return { forgotten: 0, leftInKeychain };
  const forgotten = forget(context, { account: name });
  await context.keeper.purge();
  return { forgotten, leftInKeychain };
};

export const accountList: Operation<'accountList'> = (_, { settings }) => settings.data.accounts;
