import { first, isHam, isSpam, split } from '../draws.ts';
import { Household } from '../household.ts';
import type { Scenario } from '../scenario.ts';
import { loadExtraGoodMail, type Mail } from '../stream.ts';

/** The German of `languages` is also in `recent`, where its headers do not set it apart from the rest. */
const WITHHELD: Record<string, string[]> = { recent: ['de', 'zh'], languages: ['fa', 'tr'] };
const KEPT = { ham: 500, spam: 300 };
const TESTED = { ham: 200, spam: 200 };

interface Trial {
  condition: string;
  past: Mail[];
  arrivals: Mail[];
}

function withholding(language: string, mail: Mail[]): Trial {
  const others = mail.filter((one) => isSpam(one) || one.language !== language);
  const past = first(others, KEPT);
  const unseen = mail.filter((one) => one.language === language && !past.includes(one));
  return { condition: `Mail in ${language}`, past, arrivals: first(unseen, TESTED) };
}

function withExtraMail(mail: Mail[]): Trial {
  const { past, future } = split(mail, KEPT);
  const arrivals = [...loadExtraGoodMail(), ...first(future, { ...TESTED, ham: 0 })];
  return { condition: 'Extra good mail', past, arrivals };
}

export const newLanguage: Scenario = {
  title: `${KEPT.ham} ham and ${KEPT.spam} spam, then mail in a language that only the spam had`,
  draws: 2,
  onlyOn: ['modern', ...Object.keys(WITHHELD)],
  limits: 'the German ham is all bulk mail, and the Chinese all list mail. On modern it plays only JUNCO_GOOD_MAIL.',
  async play(stream, count) {
    const { name, mail } = stream;
    const trials = WITHHELD[name]?.map((language) => withholding(language, mail)) ?? [withExtraMail(mail)];
    for (const { condition, past, arrivals } of trials.filter((trial) => trial.arrivals.some(isHam))) {
      await Household.live(stream, async (household) => {
        count(condition, await household.receive(await household.addAccount(past), arrivals));
      });
    }
  },
};
