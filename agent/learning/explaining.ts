import { capitalised } from '../../shared/facts.ts';
import type { Scored } from '../../shared/replies.ts';
import { isExplicit, type Reason } from '../../shared/verdict.ts';
import { hashText } from '../classify/hash.ts';
import { EXCEPTIONS, type Model } from '../classify/model.ts';
import { cautionsAbout, mayBeForged } from '../policy/cautions.ts';
import { summarise } from '../policy/summary.ts';
import type { Lessons } from '../store/lessons.ts';
import type { Assessment } from './judge.ts';

const rule = (text: string): Reason => ({ kind: 'rule', field: null, text, weight: 0 });

/** With its date, since history keeps the words. */
const dayOf = (at: number): string =>
  new Date(at).toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' });

/** Null if the message is like no junked spam but itself. */
function describeCopy({ message, document }: Assessment, model: Model, lessons: Lessons): string | null {
  const key = model.junkedLike(document).find((each) => each !== hashText(message.identity));
  if (key === undefined) return null;
  const at = lessons.junked().find(({ identity }) => hashText(identity) === key)?.at;
  return `nearly the same as the spam that you junked ${at ? `on ${dayOf(at)}` : 'earlier'}`;
}

/** An assessment as the person is told it. */
export function explainAssessment(assessment: Assessment, source: string, model: Model, lessons: Lessons): Scored {
  const { message, document, value, score, verdict, exception, blockedBy, whitelistedBy } = assessment;
  const { identity, envelope } = message;
  const lesson = lessons.labelOf(identity);
  const { reasons, fields } = model.explain(document, {
    learnedAs: lesson?.label ?? null,
    hasWrittenBefore: () => lessons.knowsOtherMailFrom(envelope.sender, identity),
    mayBeForged: mayBeForged(document, envelope),
  });
  const cautions = cautionsAbout(document, envelope, () => lessons.hasHamFrom(envelope.sender, identity));
  const copy = exception === 'near-copy' ? describeCopy(assessment, model, lessons) : null;
  const overriding = exception && exception !== 'near-copy' ? EXCEPTIONS[exception] : copy;
  const summary = summarise({
    verdict,
    value,
    fields,
    markedAs: lesson && isExplicit(lesson.origin) ? lesson.label : null,
    listed: whitelistedBy ? 'allowed' : blockedBy ? 'blocked' : null,
    isNearCopy: copy !== null,
    isReady: model.isReady,
    hasCautions: cautions.length > 0,
  });
  return {
    source,
    identity,
    sender: envelope.sender ?? '',
    subject: envelope.subject,
    score,
    verdict,
    summary,
    cautions: cautions.map(capitalised),
    reasons: [...assessment.rules.map(rule), ...(overriding ? [rule(overriding)] : []), ...reasons],
    fields,
    ...(blockedBy && { blockedBy }),
  };
}
