// Apart from the schemas, so that the dashboard and the command line's start need not load zod.

export const HISTORY_KINDS = ['move', 'lesson', 'import', 'warning', 'training'] as const;
export const isUndoable = (kind: (typeof HISTORY_KINDS)[number]): boolean =>
  ['move', 'lesson', 'import'].includes(kind);

export const LONGEST_SEARCH = 400;
export const MOST_EXPLAINED = 50;

/** The start of a message's identity, by which a person names it. */
export const shortId = (identity: string): string => identity.slice(0, 8);
export const MESSAGE_ID = /^[\da-f]{8,}$/i;
