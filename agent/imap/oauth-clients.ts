import type { OAuthClient } from '../../shared/settings.ts';

export interface RegisteredClient {
  clientId: string;
  /** Google issues one even to a desktop program, and does not treat it as confidential. */
  clientSecret?: string;
}

/** For a distributor's own registrations, which setup then uses without asking. Never another program's. */
export const DISTRIBUTOR_CLIENTS: Partial<Record<OAuthClient['provider'], RegisteredClient>> = {};
