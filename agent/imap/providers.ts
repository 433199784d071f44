import type { Account, OAuthClient } from '../../shared/settings.ts';

export type Server = Pick<Account, 'host' | 'port' | 'tls'>;

export interface Provider {
  name: string;
  server: Server;
  /** The domains of the addresses that it gives out. */
  domains: RegExp;
  /** Its MX hosts, which show that it keeps the mail of someone's own domain. */
  exchanges?: RegExp;
  /** A clause that says where to get a password that IMAP accepts. */
  passwordHint: string;
  oauth?: OAuthClient['provider'];
  refusesPasswords?: true;
  /** Its app passwords hold no spaces, but may be shown in groups of four. */
  groupsPasswords?: true;
}

const secure = (host: string): Server => ({ host, port: 993, tls: 'implicit' });

export const PROVIDERS: Provider[] = [
  {
    name: 'Gmail',
    server: secure('imap.gmail.com'),
    domains: /^(gmail|googlemail)\.com$/,
    exchanges: /\.(google|googlemail)\.com$/,
    passwordHint:
      'Gmail needs an app password, from https://myaccount.google.com/apppasswords once 2-Step Verification is on',
    oauth: 'google',
    groupsPasswords: true,
  },
  {
    name: 'Outlook',
    server: secure('outlook.office365.com'),
    domains: /^((outlook|hotmail|live|msn)\.com|(hotmail|live)\.co\.uk|(outlook|hotmail|live)\.(de|fr|it))$/,
    exchanges: /\.(protection\.outlook\.com|mx\.microsoft)$/,
    passwordHint: 'Outlook and Microsoft 365 take no passwords, so sign in with OAuth through "junco setup"',
    oauth: 'microsoft',
    refusesPasswords: true,
  },
  {
    name: 'iCloud',
    server: secure('imap.mail.me.com'),
    domains: /^(icloud|me|mac)\.com$/,
    exchanges: /\.mail\.icloud\.com$/,
    passwordHint: 'iCloud needs an app-specific password, from Sign-In and Security at https://account.apple.com',
  },
  {
    name: 'Yahoo',
    server: secure('imap.mail.yahoo.com'),
    domains: /^((yahoo|ymail|rocketmail)\.com|yahoo\.(co\.uk|ca|de|es|fr|it))$/,
    // AOL's exchanges share the domain, but its mailboxes are on another server.
    exchanges: /^(?!mx-aol\.).*\.yahoodns\.net$/,
    passwordHint: 'Yahoo needs an app password, from External connections at https://login.yahoo.com/account/security',
    groupsPasswords: true,
  },
  {
    name: 'Fastmail',
    server: secure('imap.fastmail.com'),
    domains: /^fastmail\.(com|fm)$/,
    exchanges: /\.messagingengine\.com$/,
    passwordHint: 'Fastmail needs an app password, from Privacy & Security in its settings at https://app.fastmail.com',
    groupsPasswords: true,
  },
  {
    name: 'AOL',
    server: secure('imap.aol.com'),
    domains: /^(aol|aim)\.com$/,
    passwordHint: 'AOL needs an app password; see https://help.aol.com/articles/Create-and-manage-app-password',
  },
  {
    name: 'GMX',
    server: secure('imap.gmx.net'),
    domains: /^gmx\.(net|de|at|ch)$/,
    passwordHint: 'GMX needs IMAP turned on; see https://hilfe.gmx.net/pop-imap/einschalten.html',
  },
  {
    name: 'GMX.com',
    server: secure('imap.gmx.com'),
    domains: /^gmx\.(com|us|co\.uk|fr|es)$/,
    passwordHint: 'GMX.com needs IMAP turned on; see https://support.gmx.com/pop-imap/toggle.html',
  },
  {
    name: 'WEB.DE',
    server: secure('imap.web.de'),
    domains: /^web\.de$/,
    passwordHint: 'WEB.DE needs IMAP turned on; see https://hilfe.web.de/pop-imap/einschalten.html',
  },
  {
    name: 'Mail.com',
    server: secure('imap.mail.com'),
    domains: /^mail\.com$/,
    passwordHint: 'Mail.com needs Premium, and IMAP turned on under POP3 & IMAP in its settings',
  },
  {
    name: 'Zoho',
    server: secure('imap.zoho.com'),
    domains: /^(zoho|zohomail)\.com$/,
    passwordHint:
      'Zoho needs IMAP turned on and, with two-factor sign-in, an app password from Security at https://accounts.zoho.com',
  },
  {
    name: 'Yandex',
    server: secure('imap.yandex.com'),
    domains: /^(yandex\.(com|ru)|ya\.ru)$/,
    passwordHint: 'Yandex needs IMAP turned on, and an app password from https://id.yandex.com/security/app-passwords',
  },
  {
    name: 'Mail.ru',
    server: secure('imap.mail.ru'),
    domains: /^(mail|inbox|list|bk)\.ru$/,
    passwordHint: 'Mail.ru needs an app password; see https://help.mail.ru/mail/security/protection/external',
  },
  {
    name: 'T-Online',
    server: secure('secureimap.t-online.de'),
    domains: /^(t-online|magenta)\.de$/,
    passwordHint: 'T-Online needs the "Passwort für E-Mail-Programme", from the settings at https://email.t-online.de',
  },
  {
    name: 'Orange',
    server: secure('imap.orange.fr'),
    domains: /^(orange|wanadoo)\.fr$/,
    passwordHint: 'Orange needs a password for mail programs, from Connexion et Sécurité in your Espace client',
  },
  {
    name: 'Comcast',
    server: secure('imap.comcast.net'),
    domains: /^comcast\.net$/,
    passwordHint:
      'Comcast needs Third Party Access turned on; see https://www.xfinity.com/support/articles/third-party-email-access',
  },
  {
    name: 'AT&T',
    server: secure('imap.mail.att.net'),
    domains: /^(att|sbcglobal|bellsouth)\.net$/,
    passwordHint: 'AT&T needs a secure mail key; see https://www.att.com/support/article/email-support/KM1240308',
  },
  {
    name: 'QQ Mail',
    server: secure('imap.qq.com'),
    domains: /^qq\.com$/,
    passwordHint:
      'QQ Mail needs IMAP turned on and an authorisation code, from the account settings at https://mail.qq.com',
  },
  {
    name: 'NetEase 163',
    server: secure('imap.163.com'),
    domains: /^163\.com$/,
    passwordHint:
      'NetEase 163 needs IMAP turned on and an authorisation code, from POP3/SMTP/IMAP in the settings at https://mail.163.com',
  },
  {
    name: 'NetEase 126',
    server: secure('imap.126.com'),
    domains: /^126\.com$/,
    passwordHint:
      'NetEase 126 needs IMAP turned on and an authorisation code, from POP3/SMTP/IMAP in the settings at https://mail.126.com',
  },
  {
    name: 'Proton Mail Bridge',
    server: { host: '127.0.0.1', port: 1143, tls: 'starttls' },
    domains: /^(proton\.me|pm\.me|protonmail\.(com|ch))$/,
    exchanges: /\.protonmail\.ch$/,
    passwordHint: 'Proton Mail Bridge must be running, and shows the password to use under Mailbox details',
  },
];

/** Any server may run on this machine, so Proton Mail Bridge is recognised only with its port. */
export function providerOfHost(host: string, port?: number): Provider | undefined {
  return PROVIDERS.find(
    ({ server }) => server.host === host.toLowerCase() && (server.host !== '127.0.0.1' || server.port === port),
  );
}

/** Drops the spaces of a pasted app password. In any other password they count. */
export function tidyPassword(host: string, typed: string): string {
  const grouped = providerOfHost(host)?.groupsPasswords && /^\s*([a-z\d]{4}\s*){4}$/i.test(typed);
  return grouped ? typed.replace(/\s/g, '') : typed;
}
