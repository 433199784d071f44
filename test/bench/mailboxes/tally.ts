import { columns } from '../../../agent/cli/output.ts';
import { groupBy } from '../../../agent/collections.ts';
import { formatPercent } from '../../../agent/evaluate/measures.ts';
import type { Label } from '../../../shared/verdict.ts';
import type { Outcome } from './household.ts';

interface Entry {
  stream: string;
  condition: string;
  label: Label;
  kind: string;
  fate: Outcome['fate'];
}

const HEADINGS = ['Stream', 'Condition', 'Good mail', 'Lost', 'Review', 'Stays', 'Spam', 'Caught', 'Review', 'Stays'];

function figures(entries: Entry[], label: Label): string[] {
  const all = entries.filter((entry) => entry.label === label);
  if (all.length === 0) return ['', '', '', ''];
  const count = (fate: Entry['fate']) => all.filter((entry) => entry.fate === fate).length;
  const share = (fate: Entry['fate'], decimals = 1) => formatPercent(count(fate) / all.length, decimals);
  const junked = label === 'ham' ? `${share('junk', 2)} (${count('junk')})` : share('junk');
  return [String(all.length), junked, share('review'), share('stays')];
}

function totalRow(stream: string, condition: string, entries: Entry[]): string[] {
  return [stream, condition, ...figures(entries, 'ham'), ...figures(entries, 'spam')];
}

function kindRows(entries: Entry[]): string[][] {
  const ham = entries.filter(({ label }) => label === 'ham');
  const kinds = [...groupBy(ham, ({ kind }) => kind)].sort(([a], [b]) => a.localeCompare(b));
  return kinds.length > 1 ? kinds.map(([kind, ofKind]) => ['', `  ${kind}`, ...figures(ofKind, 'ham')]) : [];
}

/** What became of the mail of one scenario, by stream, condition and kind of good mail. */
export class Tally {
  private readonly entries: Entry[] = [];

  add(stream: string, condition: string, outcomes: Outcome[]): void {
    for (const { mail, fate } of outcomes)
      this.entries.push({ stream, condition, label: mail.label, kind: mail.kind, fate });
  }

  table(): string[] {
    const rows = [HEADINGS];
    for (const [stream, ofStream] of groupBy(this.entries, (entry) => entry.stream)) {
      for (const [condition, entries] of groupBy(ofStream, (entry) => entry.condition))
        rows.push(totalRow(stream, condition, entries), ...kindRows(entries));
    }
    for (const [condition, entries] of groupBy(this.entries, (entry) => entry.condition)) {
      if (entries.some(({ stream }) => stream !== entries[0]!.stream)) rows.push(totalRow('All', condition, entries));
    }
    return columns(rows);
  }
}
