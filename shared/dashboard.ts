/** Where the agent serves the dashboard. */
export const DASHBOARD_PATH = '/dashboard/';
/** A link's key follows this. A fragment reaches no server log and no referrer. */
export const LINK_FRAGMENT = '#key=';

/** What one tab holds after it has used a link. Only the token is secret. */
export interface DashboardSession {
  id: string;
  token: string;
}

/** What the agent signs with a session's token. It names no port, since a tunnel changes that. */
export const sessionClaim = (challenge: string): string => `junco dashboard ${challenge}`;
