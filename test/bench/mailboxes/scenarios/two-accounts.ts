import { isSpam, split } from '../draws.ts';
import { Household } from '../household.ts';
import { type Scenario, VARIED_STREAMS } from '../scenario.ts';

const TESTED = 500;

export const twoAccounts: Scenario = {
  title: `600 ham and 150 spam in two accounts, then ${TESTED} messages at the second`,
  draws: 1,
  usualStreams: VARIED_STREAMS,
  async play(stream, count) {
    const { past, future } = split(stream.mail, { ham: 600, spam: 150 });
    const half = past.filter((_, at) => at % 2 === 1);
    for (const [condition, atSecond] of [
      ['Both had spam', half],
      ['Only the first had spam', half.filter((mail) => !isSpam(mail))],
    ] as const) {
      await Household.live(stream, async (household) => {
        await household.addAccount(past.filter((mail) => !atSecond.includes(mail)));
        const second = await household.addAccount(atSecond);
        count(condition, await household.receive(second, future.slice(0, TESTED)));
      });
    }
  },
};
