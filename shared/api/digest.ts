export const digestRequests = {};

export interface DigestReplies {}
