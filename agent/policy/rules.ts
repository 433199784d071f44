import type { Message, Wrapping } from '../mail/document.ts';

interface Findings {
  whitelistedBy: string | null;
  coverIsSpam: boolean;
}

const WRAPPINGS: Record<Wrapping['kind'], string | null> = {
  filter: "the original inside a spam filter's report was scored",
  report: 'the original inside an abuse report was scored',
  forward: null,
};

/** What bore on a verdict besides the score, as phrases for the person, the weightiest first. */
export function describeRules({ wrapping, omissions }: Message, findings: Findings): string[] {
  const { whitelistedBy, coverIsSpam } = findings;
  return [
    whitelistedBy && `${whitelistedBy} is on your whitelist`,
    coverIsSpam && 'the text around the original looks like spam',
    wrapping && WRAPPINGS[wrapping.kind],
    ...omissions,
  ].flatMap((rule) => rule || []);
}
