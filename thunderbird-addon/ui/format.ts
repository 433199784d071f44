import type { HistoryEntry } from '../../shared/replies.ts';
import { withoutSignInAdvice } from '../../shared/sign-in.ts';
import type { Label, Origin, Verdict } from '../../shared/verdict.ts';
import { printable } from '../../shared/wording.ts';
import { folderName, junkFolderName } from '../lib/folder-names.ts';
import { t } from '../lib/i18n.ts';

/** Untrusted text for use inside a sentence: `<bdi>` in characters. */
export function isolated(text: string): string {
  return `\u2068${printable(text)}\u2069`;
}

/** One of the agent's sentences, which call folders what the server does. */
export function describeWhy(sentence: string): string {
  return printable(sentence).replace(/(?<=\b(?:to|from|in|and|no) )(?:INBOX|Junk)(?=[ .,;]|$)/g, (name) =>
    name === 'Junk' ? junkFolderName() : folderName(name),
  );
}

/** Without a remedy that is a command's option: the page has a form or a button for that. */
export function describeProblem(problem: string): string {
  return printable(withoutSignInAdvice(problem).replace(/;[^;"]* --[^;"]*$/, '.'));
}

export function describeVerdict(verdict: Verdict): string {
  return t(`uiVerdict_${verdict}`);
}

/** As in Thunderbird's message list, today's times have no date. */
export function formatTime(at: number): string {
  const [date, now] = [new Date(at), new Date()];
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString(undefined, { timeStyle: 'short' });
  if (date.getFullYear() !== now.getFullYear()) return date.toLocaleDateString(undefined, { dateStyle: 'medium' });
  return date.toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}

export function describeLesson(label: Label, origin: Origin | null): string {
  return t(`uiLearned_${label}`, origin ? t(`uiOrigin_${origin}`) : '').trim();
}

/** What happened, without the message that it happened to. */
export function describeEntry({ kind, label, origin, from, to, why }: HistoryEntry): string {
  if (kind === 'warning' || kind === 'training' || kind === 'import') return describeWhy(why);
  const folders = [from, to].map((path) => isolated(folderName(path ?? '')));
  if (kind === 'move') return t('uiMoved', ...folders);
  if (!label) return t('uiWithdrawn');
  const lesson = describeLesson(label, origin);
  return from && to ? t('uiLearnedAndMoved', lesson, ...folders) : lesson;
}
