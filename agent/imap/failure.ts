import type { ImapFlowError } from 'imapflow';
import { JuncoError } from '../../shared/errors.ts';
import type { Account } from '../../shared/settings.ts';
import { providerOfHost } from './providers.ts';

/** The server will not accept the account's credentials, so trying again soon is pointless. */
export class SignInError extends JuncoError {}

/** The provider has withdrawn an OAuth grant, which only a new sign-in can mend. */
export class Revoked extends SignInError {}

/** Nothing is stored for this server and user, so the server was not asked. */
export class NoSecret extends SignInError {}

/** The server understood a command and said no. The connection is still good. */
export class Refusal extends JuncoError {}

/** For `catch`: a refusal gives `fallback`, and any other failure is thrown on. */
export function ifRefused<Fallback>(fallback: Fallback): (error: unknown) => Fallback {
  return (error) => {
    if (error instanceof Refusal) return fallback;
    throw error;
  };
}

export class Throttled extends JuncoError {
  constructor(
    host: string,
    readonly waitMs: number,
  ) {
    super(`${host} asked Junco to slow down, so it will wait and then carry on.`);
  }
}

/** RFC 5530 codes that blame the moment rather than the request. */
const PASSING = new Set(['UNAVAILABLE', 'INUSE', 'LIMIT', 'THROTTLED']);
const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

export const noEncryption = ({ host, port }: Account): JuncoError =>
  new JuncoError(`${host}:${port} would not start an encrypted connection; check the port and the kind of encryption.`);

function describeRefusedSignIn({ host, port, user, oauth }: Account): string {
  if (oauth)
    return `${host} refused the sign-in for ${user}; check that you signed in as that user and that IMAP is on.`;
  const hint = providerOfHost(host, port)?.passwordHint ?? 'check both';
  return `${host} refused the password for ${user}; ${hint}.`;
}

/** Where imapflow leaves the server's words depends on the command: `reason` holds those of a BYE. */
function wordsOf({ responseText, response, reason, message }: ImapFlowError): string {
  const words = [responseText, response, reason].find(
    (text): text is string => typeof text === 'string' && text !== '',
  );
  return (words ?? message)
    .replace(/\s+/g, ' ')
    .replace(/\.? ?$/, '')
    .slice(0, 200);
}

/** For FETCH and STATUS, imapflow leaves the code in the parsed response. */
function responseCodeOf({ serverResponseCode, response }: ImapFlowError): string {
  const parsed = response as { attributes?: { section?: { value?: string | null }[] }[] } | undefined;
  return (serverResponseCode ?? parsed?.attributes?.[0]?.section?.[0]?.value ?? '').toUpperCase();
}

/** Turns whatever imapflow threw or logged into one sentence. `doing` completes "refused to ...". */
export function describeFailure(thrown: unknown, account: Account, doing: string): JuncoError {
  if (thrown instanceof JuncoError) return thrown;
  const error = (thrown ?? new Error('no reason given')) as ImapFlowError;
  const code = error.code ?? '';
  const said = wordsOf(error);
  const responseCode = responseCodeOf(error);
  const { host, port } = account;
  const server = `${host}:${port}`;

  // Gmail gives its download limit the code of a full mailbox, OVERQUOTA.
  if (code === 'ETHROTTLE' || responseCode === 'THROTTLED' || /bandwidth limit/i.test(said)) {
    return new Throttled(host, error.throttleReset ?? 60_000);
  }
  const forNow = `${host} cannot ${doing} for now (${said}); try again later.`;
  // Microsoft says "not connected" after a sign-in that succeeded.
  if (/authenticated but not connected|too many/i.test(said)) return new JuncoError(forNow);
  if (PASSING.has(responseCode)) {
    // A server may say this of one folder or message for good, which must not stop the others.
    return error.responseStatus === 'NO' && doing !== 'sign in' ? new Refusal(forNow) : new JuncoError(forNow);
  }
  if (error.authenticationFailed && (error.responseStatus === 'NO' || !code)) {
    return new SignInError(describeRefusedSignIn(account));
  }
  if (error.responseStatus === 'NO' || code === 'NotFound')
    return new Refusal(`${host} refused to ${doing} (${said}).`);
  if (error.responseStatus === 'BAD') {
    return new JuncoError(`${host} rejected the command to ${doing} (${said}); if this lasts, tell your provider.`);
  }
  if (CERTIFICATE.test(code)) {
    return new JuncoError(
      `The certificate of ${server} cannot be trusted (${said}); check the host name, or name a private one with --certificate.`,
    );
  }
  if (error.tlsFailed || code.startsWith('ERR_SSL')) return noEncryption(account);
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return new JuncoError(`Cannot find the server ${host}; check its name and your network.`);
  }
  if (doing === 'sign in') {
    return new JuncoError(`Cannot reach ${server} (${code || said}); check the host, the port and your network.`);
  }
  return new JuncoError(`The connection to ${server} was lost (${code || said}); check your network.`);
}
