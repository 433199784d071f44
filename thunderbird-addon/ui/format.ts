import type { HistoryEntry } from '../../shared/replies.ts';
import type { Label, Origin, Verdict } from '../../shared/verdict.ts';
import { printable } from '../../shared/wording.ts';
import { t } from '../lib/i18n.ts';

/** Untrusted text for use inside a sentence: `<bdi>` in characters. */
export function isolated(text: string): string {
  return `\u2068${printable(text)}\u2069`;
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
  if (kind === 'warning' || kind === 'training') return printable(why);
  const folders = [isolated(from ?? ''), isolated(to ?? '')];
  if (kind === 'move') return t('uiMoved', ...folders);
  if (!label) return t('uiWithdrawn');
  const lesson = describeLesson(label, origin);
  return from && to ? t('uiLearnedAndMoved', lesson, ...folders) : lesson;
}
