import type { ChosenUse } from '../../shared/api/accounts.ts';
import { JuncoError } from '../../shared/errors.ts';
import { withUse } from '../../shared/folder-uses.ts';
import type { Account } from '../../shared/settings.ts';
import { SECOND } from '../../shared/time.ts';
import type { Survey } from '../imap/roles.ts';
import { Queue } from '../../shared/queue.ts';
import type { SecretSlot } from '../store/secrets.ts';
import type { Context } from './context.ts';

const MOST_NAMED = 30;

const FIXED = {
  filtered: 'is filtered, so what stays there counts as good mail',
  junk: 'is the Junk folder, so it counts as spam',
  sent: 'is the Sent folder, so it counts as neither good mail nor spam',
  trash: 'is the Trash folder, so it counts as neither good mail nor spam',
  special: 'holds drafts or shows the mail of other folders, so its use cannot be chosen',
};

type Parts = Pick<Context, 'settings' | 'places'>;

export interface Trial {
  account: Account;
  survey: Survey;
}

export const sameHost = (a: Account, b: Account): boolean => a.host.toLowerCase() === b.host.toLowerCase();

export const sameMailbox = (a: Account, b: Account): boolean =>
  sameHost(a, b) && a.port === b.port && a.user.toLowerCase() === b.user.toLowerCase();

/** Holds a secret that is not stored yet. */
export function trialSlot(
  given: string,
  onRotated?: (secret: string) => void,
): Omit<SecretSlot, 'get'> & { get(): Promise<string> } {
  let secret = given;
  const set = async (rotated: string): Promise<void> => {
    secret = rotated;
    onRotated?.(rotated);
  };
  return { queue: new Queue(), onTrial: true, get: async () => secret, set };
}

function refuseTwin(twin: Account | undefined): void {
  if (twin)
    throw new JuncoError(`The account ${twin.name} already watches that mailbox; change it with "junco account set".`);
}

function noSuchFolder({ host }: Account, typed: string, { folders }: Survey): JuncoError {
  const known = folders.slice(0, MOST_NAMED).map(({ path }) => path);
  return new JuncoError(`${host} has no folder called ${typed}; choose from ${known.join(', ')}.`);
}

function withUses(account: Account, uses: ChosenUse[], survey: Survey): Account {
  let chosen = account;
  for (const { folder, use } of uses) {
    const path = survey.resolve(folder);
    const choice = survey.choices.find((other) => other.path === path);
    if (!choice) throw noSuchFolder(account, folder, survey);
    if (choice.fixed && choice.usual !== use) throw new JuncoError(`${path} ${FIXED[choice.fixed]}.`);
    if (uses.some((other) => other.use !== use && survey.resolve(other.folder) === path))
      throw new JuncoError(`${path} is given two uses; choose one.`);
    chosen = withUse(chosen, choice, use);
  }
  return chosen;
}

/** Signs in on a connection of its own, lists the folders, and refuses a mailbox that another account watches. */
export async function surveyAccount(account: Account, slot: SecretSlot, { settings, places }: Parts): Promise<Survey> {
  const others = settings.data.accounts.filter(({ name }) => name !== account.name);
  refuseTwin(others.find((other) => sameMailbox(other, account)));
  const [{ Connection }, { Authenticator }, { surveyFolders }, { findTwin }] = await Promise.all([
    import('../imap/connection.ts'),
    import('../imap/credentials.ts'),
    import('../imap/roles.ts'),
    import('../sync/twin-account.ts'),
  ]);
  const timeoutMs = settings.data.config.timeoutSeconds * SECOND;
  const connection = await new Authenticator(account, slot).signIn(
    (credentials) => new Connection(account, credentials, { timeoutMs }),
  );
  try {
    const survey = await surveyFolders(connection);
    refuseTwin(await findTwin(connection, survey.folders, others, places));
    return survey;
  } finally {
    connection.close();
  }
}

/** Sees that the account works and has every folder that is named. Gives it with the chosen uses. */
export async function tryAccount(account: Account, uses: ChosenUse[], slot: SecretSlot, parts: Parts): Promise<Trial> {
  const survey = await surveyAccount(account, slot, parts);
  const [missing] = survey.missing;
  if (missing !== undefined) throw noSuchFolder(account, missing, survey);
  return { account: withUses(account, uses, survey), survey };
}
