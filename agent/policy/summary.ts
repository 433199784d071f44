import type { Field, Label, Verdict } from '../../shared/verdict.ts';

export interface Outcome {
  verdict: Verdict;
  value: number;
  fields: Record<Field, number>;
  /** What the person said of this very message. */
  markedAs: Label | null;
  listed: 'allowed' | 'blocked' | null;
  isNearCopy: boolean;
  isReady: boolean;
  hasCautions: boolean;
}

/** A part that has less than this share of the weightiest goes unnamed. */
const LEAST_SHARE = 0.4;

/** What speaks for spam (a sign of 1) or for good mail (-1), in a few words. Empty if nothing does. */
function groundsFor({ subject, body, headers, structure }: Outcome['fields'], sign: number): string {
  const parts: [name: string, weight: number][] = [
    ['its wording', subject + body],
    ['where it comes from', headers],
    ['its links and layout', structure],
  ];
  const most = Math.max(...parts.map(([, weight]) => Math.abs(weight)));
  const names = parts
    .filter(([, weight]) => sign * weight > LEAST_SHARE * most)
    .sort(([, a], [, b]) => sign * (b - a))
    .slice(0, 2)
    .map(([name]) => name);
  return names.join(names.some((name) => name.includes(' and ')) ? ', and ' : ' and ');
}

function describeLooks({ value, fields }: Outcome): string {
  const grounds = groundsFor(fields, value > 0 ? 1 : -1);
  return `looks like ${value > 0 ? 'spam' : 'good mail'}${grounds && ` because of ${grounds}`}`;
}

function describeDoubt(outcome: Outcome): string {
  const [forSpam, forHam] = [groundsFor(outcome.fields, 1), groundsFor(outcome.fields, -1)];
  if (forSpam && forHam) return `It is like spam in ${forSpam}, but like good mail in ${forHam}.`;
  return `It ${describeLooks(outcome)}, but Junco is not sure enough to ${forSpam ? 'move it' : 'say so'}.`;
}

/** The one sentence that leads a message's reasons. */
export function summarise(outcome: Outcome): string {
  const { verdict, value, markedAs, listed } = outcome;
  if (markedAs) return `You said that it is ${markedAs === 'spam' ? 'spam' : 'not spam'}.`;
  if (listed === 'allowed')
    return `You allow its sender${value > 0 ? ', so it stays although it looks like spam' : ''}.`;
  if (listed === 'blocked') return 'You have blocked its sender.';
  if (outcome.isNearCopy && verdict === 'spam') return 'It is nearly the same as spam that you junked.';
  if (!outcome.isReady)
    return `Junco is still learning, and only guesses that it is ${value > 0 ? 'spam' : 'good mail'}.`;
  if (verdict === 'unsure') return describeDoubt(outcome);
  if (verdict === 'ham' && outcome.hasCautions) return 'It scores as good mail, but it may not be what it seems.';
  return `It ${describeLooks(outcome)}.`;
}
