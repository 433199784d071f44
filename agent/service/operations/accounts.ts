import { JuncoError } from '../../../shared/errors.ts';
import { type Account, accountSchema, type SecretStore } from '../../../shared/settings.ts';
import { SECOND } from '../../../shared/time.ts';
import { tidyPassword } from '../../imap/providers.ts';
import { Queue } from '../../queue.ts';
import { forget } from '../../store/forget.ts';
import { runPasswordCommand } from '../../store/password-command.ts';
import type { SecretSlot } from '../../store/secrets.ts';
import type { Context } from '../context.ts';
import { validate } from '../validate.ts';
import type { Operation } from './operation.ts';
import { accountStatus, status } from './status.ts';

const sameMailbox = (a: Account, b: Account): boolean =>
  a.host.toLowerCase() === b.host.toLowerCase() && a.port === b.port && a.user.toLowerCase() === b.user.toLowerCase();

function refuseTwin(twin: Account | undefined): void {
  if (twin)
    throw new JuncoError(`The account ${twin.name} already watches that mailbox; change it with "junco account set".`);
}

async function verify(
  account: Account,
  slot: SecretSlot,
  { settings, places }: Pick<Context, 'settings' | 'places'>,
): Promise<void> {
  const others = settings.data.accounts.filter(({ name }) => name !== account.name);
  refuseTwin(others.find((other) => sameMailbox(other, account)));
  const [{ Connection }, { Authenticator }, { surveyFolders }, { findTwin }] = await Promise.all([
    import('../../imap/connection.ts'),
    import('../../imap/credentials.ts'),
    import('../../imap/roles.ts'),
    import('../../sync/twin-account.ts'),
  ]);
  const timeoutMs = settings.data.config.timeoutSeconds * SECOND;
  const connection = await new Authenticator(account, slot).signIn(
    (credentials) => new Connection(account, credentials, { timeoutMs }),
  );
  try {
    const { missing, folders } = await surveyFolders(connection);
    if (missing.length > 0) {
      const known = folders.slice(0, 30).map(({ path }) => path);
      throw new JuncoError(`${account.host} has no folder called ${missing[0]}; choose from ${known.join(', ')}.`);
    }
    refuseTwin(await findTwin(connection, folders, others, places));
  } finally {
    connection.close();
  }
}

interface GivenSecret {
  password?: string;
  secretStore?: SecretStore;
  commandTicket?: string;
}

/** Stores a new password, grant or command once it is seen to work; a grant as the provider has rotated it. */
async function adoptSecret(
  account: Account,
  { password, secretStore, commandTicket }: GivenSecret,
  context: Pick<Context, 'settings' | 'places' | 'secrets'>,
): Promise<SecretStore | 'command'> {
  const { secrets } = context;
  const command = commandTicket === undefined ? undefined : secrets.commandFor(commandTicket);
  const given = command ? await runPasswordCommand(command) : password;
  if (!given) throw new JuncoError(`Give a password for ${account.name}.`);
  let secret = account.oauth || command ? given : tidyPassword(account.host, given);
  const trial: SecretSlot = { queue: new Queue(), get: async () => secret, set: async (rotated) => (secret = rotated) };
  await verify(account, trial, context);
  return secrets
    .slot(account.name)
    .queue.run<SecretStore | 'command'>(() =>
      command ? secrets.setCommand(account.name, command) : secrets.set(account.name, secret, secretStore),
    );
}

function moveSecret(name: string, store: SecretStore, { secrets }: Pick<Context, 'secrets'>): Promise<SecretStore> {
  return secrets.slot(name).queue.run(async () => {
    const secret = secrets.storeOf(name) === 'command' ? null : await secrets.get(name);
    if (secret === null) throw new JuncoError(`No secret is stored for ${name}; add --password-stdin or --sign-in.`);
    return secrets.set(name, secret, store);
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

export const accountAdd: Operation<'accountAdd'> = async ({ account, ...given }, context, sessions) => {
  const namesake = context.settings.data.accounts.find(({ name }) => name === account.name);
  if (namesake && !sameMailbox(namesake, account)) {
    throw new JuncoError(
      `There is already an account called ${account.name}; choose another name, or remove it first.`,
    );
  }
  const merged = { ...namesake, ...account, oauth: account.oauth };
  const secretStore = await adoptSecret(merged, given, context);
  await sessions.renew(account.name, () => save(merged, context));
  return { ...accountStatus(merged, context, sessions), secretStore };
};

export const accountTrain: Operation<'accountTrain'> = async ({ name }, context, sessions) => {
  await (await sessions.of(name)).train();
  return status({}, context, sessions);
};

export const accountSet: Operation<'accountSet'> = async ({ name, changes, ...given }, context, sessions) => {
  const isNewSecret = Boolean(given.password ?? given.commandTicket);
  const before = sessions.account(name);
  const merged = Object.entries({ ...before, ...(isNewSecret && { oauth: '' }), ...changes, name }).filter(
    ([, value]) => value !== '',
  );
  const account = validate(accountSchema, Object.fromEntries(merged));
  if (isNewSecret) await adoptSecret(account, given, context);
  else if (Object.keys(changes).some((key) => key !== 'mode')) {
    if (account.host !== before.host || 'oauth' in changes) {
      throw new JuncoError(
        before.oauth
          ? 'The stored sign-in is not sent to a new host; add --sign-in.'
          : 'The stored password is not sent to a new host; give it again with --password-stdin.',
      );
    }
    await verify(account, context.secrets.slot(name), context);
  }
  if (given.secretStore && !isNewSecret) await moveSecret(name, given.secretStore, context);
  await sessions.renew(name, () => {
    save(account, context);
    // UIDs of one mailbox mean nothing in another.
    if (account.host !== before.host || account.user !== before.user) context.places.replaceFolders(name, []);
  });
  return account;
};

export const accountRemove: Operation<'accountRemove'> = async (request, context, sessions) => {
  const { name } = sessions.account(request.name);
  const removal = await context.secrets.slot(name).queue.run(() => context.secrets.remove(name));
  const leftInKeychain = removal.leftInKeychain || undefined;
  await sessions.renew(name, () => {
    context.settings.update((draft) => {
      draft.accounts = draft.accounts.filter((account) => account.name !== name);
    });
    context.ledger.transaction(() => context.accounts.remove(name));
  });
  if (!request.forget) return { forgotten: 0, leftInKeychain };
  const forgotten = forget(context, { account: name });
  await context.keeper.purge();
  return { forgotten, leftInKeychain };
};

export const accountList: Operation<'accountList'> = (_, { settings }) => settings.data.accounts;
