import { messageOf } from '../../../shared/errors.ts';
import type { Finding } from '../../../shared/replies.ts';
import type { Account } from '../../../shared/settings.ts';
import { describeNeeds } from '../../../shared/wording.ts';
import { lessonsNeeded } from '../../classify/readiness.ts';
import { ocrLanguageFolder } from '../../mail/attachments/ocr-files.ts';
import type { Accounts } from '../../store/accounts.ts';
import { PasswordCommandFailed } from '../../store/password-command.ts';
import { KeychainLocked } from '../../store/secrets.ts';
import type { Mailbox } from '../../sync/mailbox.ts';
import type { Context } from '../context.ts';
import { startCommand } from '../os/os-service.ts';
import type { SessionRegistry } from '../session-registry.ts';
import type { Operation } from './operation.ts';

const finding = (check: string, result: Finding['result'], detail: string): Finding => ({ check, result, detail });

async function examineMailbox(mailbox: Mailbox, accounts: Accounts): Promise<Finding[]> {
  const { name, host, port, user, tls, mode } = mailbox.account;
  const { NoSecret, SignInError } = await import('../../imap/failure.ts');
  const connected = finding(
    `${name}: connection`,
    'ok',
    `${host}:${port} answers${tls === 'none' ? '' : ', encrypted'}.`,
  );
  try {
    await mailbox.survey();
  } catch (error) {
    if (error instanceof NoSecret) return [finding(`${name}: password`, 'failed', error.message)];
    if (error instanceof SignInError) return [connected, finding(`${name}: sign-in`, 'failed', error.message)];
    const isPassword = error instanceof KeychainLocked || error instanceof PasswordCommandFailed;
    return [finding(`${name}: ${isPassword ? 'password' : 'connection'}`, 'failed', messageOf(error))];
  }
  const { trained, roles } = accounts.find(name);
  const trouble = mailbox.obstacle ?? mailbox.warnings.get('move');
  const folders = `Junk: ${roles.junk ?? 'none'}. Sent: ${roles.sent ?? 'none'}. Watched: ${roles.watched.join(', ')}.`;
  const missing = mailbox.warnings.get('missing');
  const unsent = `${folders} Without Sent, nobody is whitelisted for you; name it with "junco account set ${name} --sent-folder".`;
  const moving = `${name}: moving`;
  return [
    connected,
    finding(`${name}: sign-in`, 'ok', `Signed in as ${user}.`),
    finding(
      `${name}: folders`,
      missing ? 'failed' : roles.sent ? 'ok' : 'warning',
      missing ?? (roles.sent ? folders : unsent),
    ),
    mode === 'watch'
      ? finding(moving, 'warning', `It only watches; to move spam, run "junco account set ${name} --mode move".`)
      : finding(moving, trouble ? 'failed' : 'ok', trouble ?? 'The server can move mail safely.'),
    ...(trained
      ? []
      : [finding(`${name}: training`, 'warning', 'First training is unfinished; the agent resumes it.')]),
  ];
}

async function examineAccount({ name }: Account, accounts: Accounts, sessions: SessionRegistry): Promise<Finding[]> {
  const session = await sessions.of(name);
  if (session.status.training)
    return [finding(`${name}: training`, 'ok', 'Signed in, and learning from existing mail.')];
  return session.run((mailbox) => examineMailbox(mailbox, accounts));
}

async function examineStores({
  ledger,
  lessons,
  keeper,
  settings,
}: Pick<Context, 'ledger' | 'lessons' | 'keeper' | 'settings'>): Promise<Finding[]> {
  try {
    ledger.verify();
    await keeper.current();
  } catch (error) {
    return [finding('stores', 'failed', messageOf(error))];
  }
  const problem = settings.problem ?? keeper.problem;
  const needs = describeNeeds(lessonsNeeded(lessons.counts()));
  return [
    finding('stores', problem ? 'failed' : 'ok', problem ?? 'The settings, the ledger and the model are sound.'),
    needs
      ? finding('lessons', 'warning', `${needs} Drag spam to Junk, or teach files with "junco learn".`)
      : finding('lessons', 'ok', 'There are enough to move mail.'),
  ];
}

export const doctor: Operation<'doctor'> = async (_, context, sessions) => {
  const { accounts } = context.settings.data;
  const lastHeard = context.ledger.state('addOnHeardAt');
  return [
    ...(await examineStores(context)),
    ocrLanguageFolder()
      ? finding('OCR', 'ok', 'English text in pictures is read, offline.')
      : finding('OCR', 'warning', 'Text in pictures is not read; install Junco again with "--include=optional".'),
    ...(accounts.length === 0 ? [finding('accounts', 'failed', 'There are none; add one with "junco setup".')] : []),
    ...(await Promise.all(accounts.map((account) => examineAccount(account, context.accounts, sessions)))).flat(),
    sessions.running
      ? finding('agent', 'ok', 'It is running.')
      : finding('agent', 'failed', `It is not running; start it with "${startCommand()}".`),
    lastHeard
      ? finding('add-on', 'ok', `Thunderbird last connected on ${new Date(lastHeard).toDateString()}.`)
      : finding('add-on', 'warning', 'Thunderbird has never connected; if you use it, run "junco pair".'),
  ];
};
