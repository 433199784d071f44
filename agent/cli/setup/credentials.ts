import type { Account, OAuthClient } from '../../../shared/settings.ts';
import { DISTRIBUTOR_CLIENTS, type RegisteredClient } from '../../imap/oauth-clients.ts';
import { providerOfHost, tidyPassword } from '../../imap/providers.ts';
import { signInWithOAuth } from '../sign-in.ts';
import { askSecret, askText, choose, say, stop } from './dialogue.ts';

export interface Login {
  account: Account;
  /** With OAuth, the grant. */
  password: string;
}

async function offerMicrosoftChoices(): Promise<void> {
  say(
    'warn',
    'Microsoft takes no passwords over IMAP, not even app passwords, and Junco has no OAuth client id of its own. You can:',
    '- with a work or school account, register an app or ask your administrator to;',
    '- with a personal account, sign up for Azure, which asks for a payment card, and register an app there;',
    '- or forward your mail to another provider and let Junco filter it there.',
    "Junco's docs/sign-in.md has the steps.",
  );
  const next = await choose('Do you have a client id?', [
    ['yes', 'Yes'],
    ['no', 'Not yet; stop here'],
  ]);
  if (next === 'no') stop();
}

async function askClient(account: Account, provider: OAuthClient['provider']): Promise<RegisteredClient> {
  const initial = account.oauth?.clientId;
  const supplied = DISTRIBUTOR_CLIENTS[provider];
  if (supplied && (!initial || initial === supplied.clientId)) return supplied;
  if (provider === 'microsoft') {
    if (!initial) await offerMicrosoftChoices();
    return { clientId: await askText('Client id', { initial }) };
  }
  say('info', "This takes a Google Cloud project of your own. Junco's docs/sign-in.md shows how to make one.");
  return { clientId: await askText('Client id', { initial }), clientSecret: (await askSecret('Client secret')).trim() };
}

async function askOAuth(account: Account, provider: OAuthClient['provider']): Promise<Login> {
  const { clientId, clientSecret } = await askClient(account, provider);
  const client = { ...(account.oauth?.provider === provider && account.oauth), provider, clientId };
  const deviceCode =
    provider === 'microsoft' &&
    (await choose('Where will you sign in?', [
      ['browser', 'In a browser on this computer'],
      ['device', 'On another device, with a code'],
    ])) === 'device';
  const password = await signInWithOAuth({ client, clientSecret, user: account.user, deviceCode });
  return { account: { ...account, oauth: client }, password };
}

export async function askLogin(account: Account): Promise<Login> {
  const provider = providerOfHost(account.host, account.port);
  if (provider?.oauth) {
    const way = provider.refusesPasswords
      ? 'oauth'
      : await choose('How will you sign in?', [
          ['password', 'With an app password (quickest)'],
          ['oauth', DISTRIBUTOR_CLIENTS[provider.oauth] ? 'With OAuth' : 'With OAuth and a client id of my own'],
        ]);
    if (way === 'oauth') return askOAuth(account, provider.oauth);
  }
  if (provider) say('info', `${provider.passwordHint}.`);
  const typed = await askSecret(`Password for ${account.user}`);
  return { account: { ...account, oauth: undefined }, password: tidyPassword(account.host, typed) };
}
