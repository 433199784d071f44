import { isSpam, split } from '../draws.ts';
import { Household } from '../household.ts';
import type { Scenario } from '../scenario.ts';

const IN_JUNK = 30;
const HIDDEN = 6;
const TESTED = 800;

export const firstDay: Scenario = {
  title: `first training on 300 ham and ${IN_JUNK} spam, then the next ${TESTED} messages`,
  draws: 3,
  async play(stream, count) {
    const { past, future } = split(stream.mail, { ham: 300, spam: IN_JUNK + HIDDEN });
    const overlooked = past.filter(isSpam).filter((_, at) => at % (IN_JUNK / HIDDEN + 1) === 0);
    for (const [condition, kept] of [
      ['Clean folders', past.filter((mail) => !overlooked.includes(mail))],
      [`${HIDDEN} spam unread in the inbox`, past],
    ] as const) {
      await Household.live(stream, async (household) => {
        const account = await household.addAccount(kept, { overlooked });
        count(condition, await household.receive(account, future.slice(0, TESTED)));
      });
    }
  },
};
