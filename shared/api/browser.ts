import * as z from 'zod/mini';

export interface DashboardLink {
  url: string;
  expiresAt: number;
}

export const browserRequests = {
  /** A link that signs one browser tab in. */
  dashboardLink: z.object({}),
};

export interface BrowserReplies {
  dashboardLink: DashboardLink;
}
