import manifest from '../../../package.json' with { type: 'json' };
import { API_LEVEL, API_VERSION } from '../../../shared/pairing.ts';
import type { AccountStatus, Status } from '../../../shared/replies.ts';
import type { Account } from '../../../shared/settings.ts';
import { DAY, WEEK } from '../../../shared/time.ts';
import { lessonsNeeded } from '../../classify/readiness.ts';
import { READ_SPAM_WARNING } from '../../policy/protection.ts';
import type { Context } from '../context.ts';
import { startCommand } from '../os/os-service.ts';
import type { SessionRegistry } from '../session-registry.ts';

export function accountStatus(
  { name, user, mode }: Account,
  context: Pick<Context, 'accounts' | 'history' | 'places' | 'settings'>,
  sessions: SessionRegistry,
): AccountStatus {
  const { trained, moved, problem: stored, roles, readSpamInARow } = context.accounts.find(name);
  const live = sessions.existing(name)?.status;
  const problem = live?.problem ?? stored;
  const warnings = [...(live?.warnings ?? []), ...context.history.warningsSince(name, Date.now() - DAY)];
  if (readSpamInARow >= READ_SPAM_WARNING && !context.settings.data.config.moveRead) {
    warnings.push(
      `The last ${readSpamInARow} spam messages were already marked read, so they stayed. If a mail client marks all mail read, run "junco config set moveRead true".`,
    );
  }
  return {
    name,
    user,
    mode,
    state: live && (sessions.running || live.training || live.problem) ? live.state : 'stopped',
    problem,
    warnings: warnings.filter((warning) => warning !== problem),
    training: live?.training ?? null,
    trained,
    folders: roles,
    lastLook: context.places.folders(name).find(({ path }) => path === 'INBOX')?.lastLook ?? null,
    moved,
  };
}

export function status(_request: unknown, context: Context, sessions: SessionRegistry): Status {
  const { accounts } = context.settings.data;
  const lessons = context.lessons.counts();
  const problems = [
    accounts.length === 0 && 'No account is set up; add one with "junco setup" or "junco account add".',
    accounts.length > 0 &&
      !sessions.running &&
      `Nothing is filtered until you start the agent with "${startCommand()}".`,
    context.settings.problem,
    context.keeper.problem,
  ];
  const expectedCatch = context.ledger.state('expectedCatch');
  const notice = context.history.lastAboutModel(Date.now() - WEEK);
  return {
    version: manifest.version,
    apiVersion: API_VERSION,
    apiLevel: API_LEVEL,
    running: sessions.running,
    lessons,
    needs: lessonsNeeded(lessons),
    expectedCatch: expectedCatch < 0 ? null : expectedCatch,
    warnings: notice?.kind === 'warning' ? [notice.why] : [],
    problems: problems.filter((problem) => typeof problem === 'string'),
    accounts: accounts.map((account) => accountStatus(account, context, sessions)),
  };
}
