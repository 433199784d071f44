import { DAY } from '../../../../shared/time.ts';
import { first, isSpam, split } from '../draws.ts';
import { Household, type Outcome } from '../household.ts';
import { type Scenario, VARIED_STREAMS } from '../scenario.ts';

const RESCUED = 2;

async function mostBlatant(household: Household, outcomes: Outcome[]): Promise<Outcome[]> {
  const scored = [];
  for (const outcome of outcomes.filter(({ mail, fate }) => isSpam(mail) && fate === 'junk'))
    scored.push({ ...outcome, score: await household.scoreOf(outcome.raw) });
  return scored.sort((a, b) => b.score - a.score).slice(0, RESCUED);
}

export const wrongRescues: Scenario = {
  title: `500 ham and 300 spam, then the ${RESCUED} most blatant of the spam moved are dragged out of Junk`,
  draws: 1,
  usualStreams: VARIED_STREAMS,
  limits: 'the same mail is delivered before and after, and the rescued messages count in neither.',
  async play(stream, count) {
    const { past, future } = split(stream.mail, { ham: 500, spam: 300 });
    await Household.live(stream, async (household) => {
      const account = await household.addAccount(past);
      const outcomes = await household.receive(account, first(future, { ham: 200, spam: 200 + RESCUED }));
      const rescued = await mostBlatant(household, outcomes);
      for (const { raw } of rescued) {
        account.open(raw, 'Junk');
        account.drag(raw, 'Junk', 'INBOX');
      }
      await household.catchUp();
      await household.catchUp(DAY);
      const before = outcomes.filter(({ mail }) => !rescued.some((one) => one.mail === mail));
      const again = before.map(({ mail }) => mail);
      count('Before', before);
      count('A day after', await household.receive(account, again));
    });
  },
};
