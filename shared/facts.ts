import type { Label, Reason } from './verdict.ts';

/** A reason as a person is told it. */
export interface Fact {
  /** The side that it speaks for. A rule has none. */
  side: Label | null;
  text: string;
  /** Phrases from the message, to follow the text. Untrusted. */
  quotes: string[];
}

const [MOST_FOR, MOST_AGAINST, MOST_QUOTES] = [4, 2, 3];
/** As shares of the weightiest fact. */
const [LEAST_FOR, LEAST_AGAINST] = [0.12, 0.25];

type Weighed = Fact & { weight: number; isSender: boolean };

const sideOf = (weight: number): Label => (weight > 0 ? 'spam' : 'ham');
const sum = (reasons: Pick<Reason, 'weight'>[]): number => reasons.reduce((total, { weight }) => total + weight, 0);
const isWording = ({ field }: Reason): boolean => field === 'subject' || field === 'body';

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The wording as a whole, and each side's phrases for themselves where they outweigh it. */
function wordingFacts(reasons: Reason[]): Weighed[] {
  const total = sum(reasons);
  return (['spam', 'ham'] as const).flatMap((side) => {
    const phrases = reasons.filter(({ kind, weight }) => kind === 'word' && sideOf(weight) === side);
    const isWhole = sideOf(total) === side && Math.abs(total) >= Math.abs(sum(phrases)) / 2;
    const weight = isWhole ? total : sum(phrases);
    const text = `${isWhole ? 'Worded' : 'Partly worded'} like ${side === 'spam' ? 'spam' : 'good mail'}`;
    const quotes = phrases.slice(0, MOST_QUOTES).map((phrase) => phrase.text);
    return weight === 0 ? [] : [{ side, text, quotes, weight, isSender: false }];
  });
}

/** The few reasons worth telling: the rules, what speaks for the side that the score leans to, and what against. */
export function factsOf(reasons: Reason[], toldAlready: string[] = []): Fact[] {
  const weighed = reasons.filter(({ kind }) => kind !== 'rule');
  const candidates: Weighed[] = [
    ...wordingFacts(weighed.filter(isWording)),
    ...weighed
      .filter((reason) => !isWording(reason) && !toldAlready.includes(capitalised(reason.text)))
      .map(({ kind, text, weight }) => ({
        side: sideOf(weight),
        text: capitalised(text),
        quotes: [],
        weight,
        isSender: kind === 'sender',
      })),
  ].sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const total = sum(weighed);
  const most = Math.abs(candidates[0]?.weight ?? 0);
  const speaksFor = ({ side }: Fact): boolean => side === sideOf(total);
  const grounds = candidates
    .filter(speaksFor)
    .filter(({ weight, isSender }, rank) => isSender || (rank < MOST_FOR && Math.abs(weight) >= LEAST_FOR * most));
  const objections = candidates
    .filter((fact) => !speaksFor(fact) && Math.abs(fact.weight) >= LEAST_AGAINST * Math.max(most, Math.abs(total)))
    .slice(0, MOST_AGAINST);
  const rules = reasons.filter(({ kind }) => kind === 'rule');
  return [
    ...rules.map(({ text }) => ({ side: null, text: capitalised(text), quotes: [] })),
    ...[...grounds, ...objections].map(({ side, text, quotes }) => ({ side, text, quotes })),
  ];
}

export function describeFact({ text, quotes }: Fact, quote = (phrase: string): string => `"${phrase}"`): string {
  return quotes.length > 0 ? `${text}: ${quotes.map(quote).join(', ')}` : text;
}
