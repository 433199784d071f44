import { HOUR, WEEK } from '../../shared/time.ts';
import { readNotices, updateNotices } from '../store/notices.ts';
import type { Context } from './context.ts';
import { digestSend } from './operations/digest.ts';
import type { SessionRegistry } from './session-registry.ts';

/** The first digest comes a week after it was chosen. One that the server refuses is tried again in an hour. */
export async function sendDigestIfDue(context: Context, sessions: SessionRegistry, path: string): Promise<void> {
  const { digestAccount } = context.settings.data.config;
  const { digestDueAt } = readNotices(path);
  const now = Date.now();
  if (!digestAccount) return updateNotices(path, { digestDueAt: null });
  // More than a week ahead means that the clock was set back.
  if (digestDueAt === null || digestDueAt > now + WEEK) return updateNotices(path, { digestDueAt: now + WEEK });
  if (now < digestDueAt || !sessions.existing(digestAccount)?.isConnected) return;
  updateNotices(path, { digestDueAt: now + HOUR });
  await digestSend({}, context, sessions);
  updateNotices(path, { digestDueAt: now + WEEK });
}
