import type { Account, OAuthClient } from '../../shared/settings.ts';
import { withSignInAdvice } from '../../shared/sign-in.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import type { SecretSlot } from '../store/secrets.ts';
import type { Connection, Credentials } from './connection.ts';
import { NoSecret, Revoked, SignInError } from './failure.ts';

const EXPIRY_MARGIN = 5 * MINUTE;

/** Signs an account's connections in, with its password or with an access token that they share. */
export class Authenticator {
  /** Expiry is by the wall clock, which runs on while the machine sleeps. */
  private access: { token: string; goodUntil: number } | null = null;

  constructor(
    private readonly account: Account,
    private readonly slot: SecretSlot,
  ) {}

  signIn(create: (credentials: Credentials) => Connection): Promise<Connection> {
    return this.connect(create).catch((error) => {
      if (error instanceof SignInError && !this.slot.onTrial)
        error.message = withSignInAdvice(error.message, this.account.name);
      throw error;
    });
  }

  private async connect(create: (credentials: Credentials) => Connection): Promise<Connection> {
    const attempt = async (credentials: Credentials): Promise<Connection> => {
      const connection = create(credentials);
      await connection.signIn();
      return connection;
    };
    const { oauth } = this.account;
    if (!oauth) return attempt({ pass: await this.password() });
    const accessToken = await this.accessToken(oauth);
    return attempt({ accessToken }).catch(async (error) => {
      if (!(error instanceof SignInError)) throw error;
      if (this.access?.token === accessToken) this.access = null;
      return attempt({ accessToken: await this.accessToken(oauth) });
    });
  }

  private async password(): Promise<string> {
    const password = await this.slot.get();
    if (password !== null) return password;
    throw this.missing('password');
  }

  private missing(secret: string): NoSecret {
    return new NoSecret(`No ${secret} is stored for ${this.account.user} at ${this.account.host}.`);
  }

  private accessToken(client: OAuthClient): Promise<string> {
    return this.slot.queue.run(async () => {
      if (this.access && Date.now() < this.access.goodUntil) return this.access.token;
      const { AUTHORITIES, configure, parseGrant, refresh, refusalIn, unreachable } = await import('./oauth.ts');
      const grant = parseGrant(await this.slot.get());
      if (!grant) throw this.missing('sign-in');
      const { title, scope } = AUTHORITIES[client.provider];
      const asked = Date.now();
      const tokens = await refresh(configure(client, grant.clientSecret), grant.refreshToken, { scope }).catch(
        (error) => {
          const refusal = refusalIn(error);
          if (!refusal) throw unreachable(client, error);
          throw new Revoked(`${title} no longer accepts Junco's sign-in (${refusal}).`);
        },
      );
      const { refresh_token: refreshToken = grant.refreshToken, expires_in: seconds = 0 } = tokens;
      if (refreshToken !== grant.refreshToken) await this.slot.set(JSON.stringify({ ...grant, refreshToken }));
      const life = seconds * SECOND;
      this.access = { token: tokens.access_token, goodUntil: asked + life - Math.min(EXPIRY_MARGIN, life / 2) };
      return tokens.access_token;
    });
  }
}
