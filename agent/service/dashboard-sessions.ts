import { randomUUID } from 'node:crypto';
import { type DashboardSession, sessionClaim } from '../../shared/dashboard.ts';
import { MINUTE, WEEK } from '../../shared/time.ts';
import { newToken } from './api-tokens.ts';
import { sameSecret, sign } from './pairing.ts';

const LINK_LIFETIME = 10 * MINUTE;
/** An open tab calls every few seconds, so this ends only the sessions of tabs that are closed or asleep. */
const IDLE_LIFETIME = WEEK;

/** Who may use the dashboard. Nothing is stored, so stopping the agent signs every tab out. */
export class DashboardSessions {
  private links: { key: string; expiresAt: number }[] = [];
  private sessions: (DashboardSession & { expiresAt: number })[] = [];

  offer(now: number): { key: string; expiresAt: number } {
    this.expire(now);
    const link = { key: newToken(), expiresAt: now + LINK_LIFETIME };
    this.links.push(link);
    return link;
  }

  /** Uses up a link. Null when the key is wrong, used or expired. */
  signIn(key: string, now: number): DashboardSession | null {
    this.expire(now);
    const link = this.links.find((offered) => sameSecret(offered.key, key));
    if (!link) return null;
    this.links = this.links.filter((offered) => offered !== link);
    const session = { id: randomUUID(), token: newToken() };
    this.sessions.push({ ...session, expiresAt: now + IDLE_LIFETIME });
    return session;
  }

  /** Shows a tab that this is the agent that signed it in. */
  prove(id: string, challenge: string, now: number): string | null {
    this.expire(now);
    const session = this.sessions.find((known) => known.id === id);
    return session ? sign(session.token, sessionClaim(challenge)) : null;
  }

  admit(authorization: string, now: number): boolean {
    this.expire(now);
    const session = this.sessions.find(({ token }) => sameSecret(authorization, `Bearer ${token}`));
    if (session) session.expiresAt = now + IDLE_LIFETIME;
    return Boolean(session);
  }

  private expire(now: number): void {
    this.links = this.links.filter(({ expiresAt }) => now <= expiresAt);
    this.sessions = this.sessions.filter(({ expiresAt }) => now <= expiresAt);
  }
}
