import type { AccountStatus, HistoryEntry, Status, WhitelistEntry } from './replies.ts';
import type { Origin, Reason } from './verdict.ts';

/** Characters that act on a display instead of showing: controls, line separators, and changes of direction. */
export const ACTIVE_CHARACTERS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Untrusted text as one line that cannot move the cursor or reorder what surrounds it. */
export function printable(text: string): string {
  return text.replace(ACTIVE_CHARACTERS, (character) => (/\s/.test(character) ? ' ' : '\uFFFD'));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  // Formatting by locale is slow, and every score's reasons have a count.
  return `${count < 1000 ? count : count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function describeReason({ kind, field, text }: Reason): string {
  if (kind !== 'word') return text;
  return field ? `"${text}" in the ${field}` : `"${text}"`;
}

const ORIGINS: Record<Origin, string> = {
  training: 'in first training',
  import: 'in an import',
  kept: 'because you kept it',
  provider: 'because your provider junked it',
  drag: 'from your drag',
  button: 'from your click',
  command: 'from your command',
};

/** What happened, without the message that it happened to. */
export function describeEntry({ kind, label, origin, from, to, why }: HistoryEntry): string {
  if (kind === 'warning') return `Warning: ${why}`;
  if (kind === 'training' || kind === 'import') return why;
  const move = `from ${from} to ${to}`;
  if (kind === 'move') return `Moved ${move}`;
  if (!label) return 'Withdrew a lesson';
  const lesson = [`Learned as ${label}`, origin && ORIGINS[origin]].filter(Boolean).join(' ');
  return from && to ? `${lesson}, and moved ${move}` : lesson;
}

const STATES: Record<AccountStatus['state'], string> = {
  stopped: 'stopped',
  connecting: 'connecting',
  training: 'learning from existing mail',
  filtering: 'filtering',
  'standing-by': 'standing by; Junco on another computer filters this account, and this one takes over when it is away',
  watching: 'watching only, moving nothing',
  retrying: 'not connected, trying again',
  'sign-in-failed': 'cannot sign in',
};

export function describeState({ state, training }: AccountStatus): string {
  return training ? `${STATES[state]} (${training.done} of ${training.total})` : STATES[state];
}

/** What Junco must still learn before it moves mail, or null when it has enough. */
export function describeNeeds({ ham, spam }: Status['needs']): string | null {
  const missing = [ham > 0 && counted(ham, 'more good message'), spam > 0 && counted(spam, 'more spam message')];
  const list = missing.filter(Boolean).join(' and ');
  return list ? `Junco needs ${list} before it starts moving mail.` : null;
}

const WHITELIST_SOURCES: Record<WhitelistEntry['source'], string> = {
  typed: 'you added it',
  sent: 'you wrote to it',
  'address-book': 'in your address book',
  imported: 'in contacts that you imported',
  rescue: 'you rescued its mail',
};

export function describeWhitelisting({ source, suppressed }: WhitelistEntry): string {
  return WHITELIST_SOURCES[source] + (suppressed ? '; no effect since you junked its mail' : '');
}
