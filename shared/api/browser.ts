export const browserRequests = {};

export interface BrowserReplies {}
