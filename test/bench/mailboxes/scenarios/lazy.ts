import { chunks } from '../../../../agent/collections.ts';
import { DAY } from '../../../../shared/time.ts';
import { type Account, MESSAGES_A_DAY, OPENED } from '../account.ts';
import { happens, isHam, isSpam } from '../draws.ts';
import { Household, type Outcome } from '../household.ts';
import type { Scenario } from '../scenario.ts';

const FIRST_TRAINING = 1000;
const CORRECTED = 0.7;
const DAYS_BETWEEN_VISITS = 4;
const MOST_DAYS = 48;

function attendTo({ mail, raw, fate }: Outcome, account: Account, opensJunk: boolean): void {
  const corrects = happens('corrected', mail, CORRECTED);
  if (fate !== 'junk') {
    if (happens('opened', mail, OPENED[mail.label])) account.open(raw, 'INBOX');
    if (isSpam(mail) && corrects) account.drag(raw, 'INBOX', 'Junk');
  } else if (isHam(mail) && corrects && opensJunk) {
    account.open(raw, 'Junk');
    account.drag(raw, 'Junk', 'INBOX');
  }
}

export const lazy: Scenario = {
  title: `first training on ${FIRST_TRAINING} messages, then a person who corrects ${100 * CORRECTED} % of mistakes`,
  draws: 1,
  usualStreams: ['enron1', 'modern', 'recent'],
  limits:
    `to save rebuilds, a life ends after ${MOST_DAYS} days of ${MESSAGES_A_DAY} messages or with its stream, and Junco ` +
    `and the person look every ${DAYS_BETWEEN_VISITS} days, so a correction is ${DAYS_BETWEEN_VISITS / 2} days late on average.`,
  async play(stream, count) {
    const future = stream.mail.slice(FIRST_TRAINING, FIRST_TRAINING + MOST_DAYS * MESSAGES_A_DAY);
    for (const opensJunk of [true, false]) {
      const outcomes: Outcome[] = [];
      await Household.live(stream, async (household) => {
        const account = await household.addAccount(stream.mail.slice(0, FIRST_TRAINING));
        for (const arrivals of chunks(future, DAYS_BETWEEN_VISITS * MESSAGES_A_DAY)) {
          const latest = await household.receive(account, arrivals, DAYS_BETWEEN_VISITS * DAY);
          for (const outcome of latest) attendTo(outcome, account, opensJunk);
          await household.catchUp();
          outcomes.push(...latest);
        }
      });
      const person = opensJunk ? 'Opens Junk' : 'Never opens Junk';
      count(person, outcomes);
      for (const [at, third] of chunks(outcomes, Math.ceil(outcomes.length / 3)).entries())
        count(`${person}, third ${at + 1}`, third);
    }
  },
};
