import { JuncoError } from '../../shared/errors.ts';
import { DISTRIBUTOR_CLIENTS } from '../imap/oauth-clients.ts';
import type { Account, OAuthClient, SecretStore } from '../../shared/settings.ts';
import { findHome } from '../store/home.ts';
import { type PasswordCommand, parsePasswordCommand } from '../store/password-command.ts';
import { Secrets } from '../store/secrets.ts';
import { askPassword, passwordFromStdin } from './input.ts';

export interface SecretOptions {
  passwordStdin?: boolean;
  passwordCommand?: string;
  secretStore?: SecretStore;
  oauth?: OAuthClient['provider'];
  clientId?: string;
  clientSecretStdin?: boolean;
  issuer?: string;
  deviceCode?: boolean;
  signIn?: boolean;
}

export const usesOAuth = (options: SecretOptions): boolean =>
  (['oauth', 'clientId', 'clientSecretStdin', 'issuer', 'deviceCode', 'signIn'] as const).some(
    (key) => options[key] !== undefined,
  );

function clientFrom(options: SecretOptions, earlier?: OAuthClient): OAuthClient {
  const provider = options.oauth ?? earlier?.provider;
  if (!provider) throw new JuncoError('Say whose sign-in to use, with --oauth google or --oauth microsoft.');
  const kept = provider === earlier?.provider ? earlier : undefined;
  const clientId = options.clientId?.trim() ?? kept?.clientId ?? DISTRIBUTOR_CLIENTS[provider]?.clientId;
  if (!clientId) throw new JuncoError('Give your own client id with --client-id; docs/sign-in.md says how to get one.');
  return { provider, clientId, issuer: (options.issuer ?? kept?.issuer) || undefined };
}

async function clientSecretFor(
  client: OAuthClient,
  options: SecretOptions,
  earlier?: Account,
): Promise<string | undefined> {
  if (options.clientSecretStdin) return (await passwordFromStdin('Client secret')).trim();
  if (earlier?.oauth?.clientId === client.clientId && earlier.oauth.issuer === client.issuer) {
    const { parseGrant } = await import('../imap/oauth.ts');
    const grant = parseGrant(await new Secrets(findHome()).get(earlier));
    if (grant) return grant.clientSecret;
  }
  const builtIn = DISTRIBUTOR_CLIENTS[client.provider];
  if (builtIn?.clientId === client.clientId) return builtIn.clientSecret;
  if (client.provider !== 'google') return undefined;
  if (process.stdin.isTTY) return (await askPassword('Client secret')).trim();
  throw new JuncoError('Google needs your client secret; add --client-secret-stdin and pipe it into this command.');
}

export interface Secret {
  password?: string;
  command?: PasswordCommand;
  oauth?: OAuthClient;
}

function commandFrom(line: string, options: SecretOptions): PasswordCommand {
  if (usesOAuth(options)) throw new JuncoError('OAuth takes no password; leave out --password-command.');
  if (options.passwordStdin) throw new JuncoError('Give either --password-command or --password-stdin.');
  if (options.secretStore)
    throw new JuncoError('With --password-command no password is stored; leave out --secret-store.');
  return parsePasswordCommand(line);
}

/** Asks for a password, or signs in with OAuth. What the options leave out is taken from the `earlier` account. */
export async function obtainSecret(user: string, options: SecretOptions, earlier?: Account): Promise<Secret> {
  if (options.passwordCommand !== undefined) return { command: commandFrom(options.passwordCommand, options) };
  if (!usesOAuth(options)) return { password: await (options.passwordStdin ? passwordFromStdin() : askPassword()) };
  if (options.passwordStdin) throw new JuncoError('OAuth takes no password; leave out --password-stdin.');
  const client = clientFrom(options, earlier?.oauth);
  const clientSecret = await clientSecretFor(client, options, earlier);
  const { signInWithOAuth } = await import('./sign-in.ts');
  return {
    oauth: client,
    password: await signInWithOAuth({ client, clientSecret, user, deviceCode: options.deviceCode }),
  };
}
