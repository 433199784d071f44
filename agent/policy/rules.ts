import type { Message, Wrapping } from '../mail/document.ts';

interface Findings {
  whitelistedBy: string | null;
  awaitedAnswer: boolean;
  coverIsSpam: boolean;
}

const WRAPPINGS: Record<Wrapping['kind'], string | null> = {
  filter: "the original inside a spam filter's report was scored",
  report: 'the original inside an abuse report was scored',
  forward: null,
};

/** What bore on a verdict besides the score, as phrases for the person, the weightiest first. */
export function describeRules({ envelope, wrapping, omissions }: Message, findings: Findings): string[] {
  const { whitelistedBy, awaitedAnswer, coverIsSpam } = findings;
  return [
    whitelistedBy && `${whitelistedBy} is on your whitelist`,
    awaitedAnswer && `it ${envelope.bounce ? 'reports on' : 'replies to'} mail that you sent, so it is never moved`,
    coverIsSpam && 'the text around the original looks like spam',
    wrapping && WRAPPINGS[wrapping.kind],
    ...omissions,
  ].flatMap((rule) => rule || []);
}
