import { first, isHam, split } from '../draws.ts';
import { Household } from '../household.ts';
import type { Scenario } from '../scenario.ts';
import { loadExtraGoodMail } from '../stream.ts';

export const onlyConversation: Scenario = {
  title: '500 ham without bulk mail and 300 spam, then receipts, notices and newsletters',
  draws: 3,
  onlyOn: ['recent'],
  async play(stream, count) {
    const bulk = stream.mail.filter((mail) => isHam(mail) && mail.kind === 'bulk');
    const others = stream.mail.filter((mail) => !bulk.includes(mail));
    const { past, future } = split(others, { ham: 500, spam: 300 });
    await Household.live(stream, async (household) => {
      const account = await household.addAccount(past);
      count('Bulk mail', await household.receive(account, [...bulk, ...first(future, { ham: 0, spam: 300 })]));
      count('Extra good mail', await household.receive(account, loadExtraGoodMail()));
    });
  },
};
