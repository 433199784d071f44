import type { Lesson } from '../../../agent/classify/lesson.ts';
import type { Outcome } from '../../../agent/evaluate/measures.ts';
import { decideImplicit } from '../../../agent/policy/implicit.ts';
import { shuffled } from '../../../scripts/rigs/random.ts';
import { DAY } from '../../../shared/time.ts';
import { build, CORRECTION, judge, lessonOf, lessonsOf, type Stream, Tally } from './trial.ts';

const FIRST_TRAINING = 1000;
const CORRECTED_SHARE = 0.7;
const DELAY = 50;
const MESSAGES_A_DAY = 30;
/** The agent rebuilds more often, which a benchmark cannot afford. */
const REBUILD_EVERY = 500;

const timeOf = (at: number) => (at * DAY) / MESSAGES_A_DAY;

/** Nobody answers or flags mail, no sender is whitelisted, and no provider fills Junk. */
function live(stream: Stream, opensJunk: boolean): Outcome[] {
  const { examples } = stream;
  const sources = examples.map(({ source }) => source);
  const noticed = new Set(
    shuffled(Object.keys(sources), 1)
      .slice(0, CORRECTED_SHARE * sources.length)
      .map(Number),
  );
  const lessons = lessonsOf(examples.slice(0, FIRST_TRAINING));
  const outcomes = new Map<number, Outcome>();
  const unlabelled = new Set<number>();
  let model = build(stream, lessons);

  function lessonDue(at: number, now: number): Lesson | 'wait' | 'nothing' {
    const { label, verdict } = outcomes.get(at)!;
    const moved = verdict === 'spam';
    const mistaken = moved !== (label === 'spam');
    if (mistaken && noticed.has(at) && (opensJunk || !moved))
      return now - at < DELAY ? 'wait' : lessonOf(examples[at]!, at, CORRECTION);
    const track = { side: moved ? 'junk' : 'kept', placedBy: moved ? 'junco' : 'server', since: timeOf(at) } as const;
    const implied = decideImplicit({ track, flags: new Set(), verdict, sender: 'stranger' }, timeOf(now));
    return implied === 'wait' || implied === 'nothing' ? implied : lessonOf(examples[at]!, at, { label: implied });
  }

  for (let now = FIRST_TRAINING; now < examples.length; now++) {
    outcomes.set(now, judge(model, examples[now]!));
    unlabelled.add(now);
    for (const at of unlabelled) {
      const due = lessonDue(at, now);
      if (due === 'wait') continue;
      unlabelled.delete(at);
      if (due === 'nothing') continue;
      lessons.push(due);
      model.learn(due);
    }
    if ((now + 1) % REBUILD_EVERY === 0) model = build(stream, lessons);
  }
  return [...outcomes.values()];
}

export function lazyPerson(streams: Stream[]): void {
  for (const opensJunk of [true, false]) {
    const tally = new Tally();
    for (const stream of streams) {
      const outcomes = live(stream, opensJunk);
      const third = outcomes.length / 3;
      tally.add('Throughout', stream, outcomes);
      for (const [at, name] of ['First', 'Second', 'Last'].entries())
        tally.add(`${name} third`, stream, outcomes.slice(at * third, (at + 1) * third));
    }
    tally.print(opensJunk ? 'A lazy person' : 'A lazy person who never opens Junk');
  }
}
