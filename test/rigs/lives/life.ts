import fc from 'fast-check';
import { DAY, HOUR, MINUTE, SECOND } from '../../../shared/time.ts';

// The generator. Each first choice is the plainest, so a failing life shrinks to what matters.

const one = fc.constantFrom;
const rarely = one(false, false, false, true);
const event = <const Type extends string, Fields extends object>(
  type: Type,
  fields: { [Name in keyof Fields]: fc.Arbitrary<Fields[Name]> },
) => fc.record<Fields>(fields, { noNullPrototype: true }).map((values) => ({ type, ...values }));

export const setups = fc
  .record(
    {
      move: one('atomic', 'atomic', 'like Cyrus', 'missing'),
      within: fc.boolean(),
      keywords: one(true, true, true, false),
      skipsUids: one(false, false, false, false, false, true),
      allMail: rarely,
      backupRule: rarely,
      computers: one(1, 1, 2),
      connected: fc.boolean(),
      skew: one(0, 0, HOUR, -HOUR, 2 * DAY),
    },
    { noNullPrototype: true },
  )
  // Keywords are all that two agents know of each other.
  .map((setup) => ({ ...setup, keywords: setup.keywords || setup.computers > 1 }));

/** Counts back from the newest message that the act can apply to. */
const which = fc.nat(5);
const computer = fc.nat(1);
const kind = one('spam', 'spam', 'misjudged', 'ham', 'ham', 'unsure', 'friend');
/** A phone moves by copying, and leaves the original marked as deleted. */
const by = one('desktop', 'desktop', 'phone');

export const EVENTS = {
  deliver: event('deliver', {
    kind,
    to: one('INBOX', 'INBOX', 'Junk'),
    keywords: one<string[][]>([], [], [], [], ['$NotJunk'], ['$Junk', '$NotJunk']),
  }),
  junkLate: event('junkLate', { which }),
  rival: event('rival', { which }),
  skipUids: event('skipUids', { count: one(1, 2, 7) }),
  forgeSent: event('forgeSent', {}),

  mark: event('mark', { which, flag: one('\\Seen', '\\Flagged', '\\Answered') }),
  markMeanwhile: event('markMeanwhile', { flag: one('\\Flagged', '\\Answered') }),
  drag: event('drag', { which, to: one('INBOX', 'Junk', 'Projects', 'Trash', 'Sent'), by }),
  rescue: event('rescue', { which, to: one('INBOX', 'INBOX', 'Projects'), by }),
  rescueAtOnce: event('rescueAtOnce', { by }),
  copy: event('copy', { which, to: one('INBOX', 'Junk', 'Projects') }),
  discard: event('discard', { which, from: one('Junk', 'Junk', 'INBOX', 'Trash'), forGood: fc.boolean() }),
  misfile: event('misfile', { kind }),
  send: event('send', {}),
  rename: event('rename', {}),

  wait: event('wait', { ms: one(2 * MINUTE, HOUR, DAY, 8 * DAY) }),
  setClock: event('setClock', { skew: one(0, 5 * SECOND, HOUR, -HOUR, 2 * DAY) }),
  power: event('power', { computer, to: one('connected', 'connected', 'asleep', 'off') }),
  runOnce: event('runOnce', { computer }),
  crash: fc.oneof(
    event('crash', { computer, counting: fc.constant('changes' as const), after: fc.nat(7) }),
    event('crash', { computer, counting: fc.constant('commands' as const), after: fc.nat(70) }),
  ),
};

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type Setup = ValueOf<typeof setups>;
export type Event = ValueOf<(typeof EVENTS)[keyof typeof EVENTS]>;

/** After an event, connected agents get no time, or time to answer the server's notices, or time to poll as well. */
export type Pause = 'none' | 'moment' | 'while';

export interface Life {
  setup: Setup;
  steps: [Event, Pause][];
}

export type Weights = Partial<Record<Event['type'], number>>;

const ANYTHING: Weights = {
  ...Object.fromEntries(Object.keys(EVENTS).map((type) => [type, 1])),
  deliver: 10,
  drag: 3,
  rescue: 3,
  mark: 2,
  discard: 3,
  power: 3,
  runOnce: 3,
  crash: 3,
};

export function lives(weights = ANYTHING): fc.Arbitrary<Life> {
  const choices = Object.entries(weights).map(([type, weight]) => ({
    weight,
    arbitrary: EVENTS[type as Event['type']] as fc.Arbitrary<Event>,
  }));
  const step = fc.tuple(fc.oneof(...choices), one<Pause[]>('none', 'moment', 'while'));
  return fc.record({ setup: setups, steps: fc.array(step, { maxLength: 40, size: 'max' }) }, { noNullPrototype: true });
}
