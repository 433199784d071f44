import { JuncoError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/wording.ts';
import { type Forecast, forecast } from '../../evaluate/forecast.ts';
import { readOwnMail } from '../../evaluate/own-mail.ts';
import { findHome } from '../../store/home.ts';
import { read, withCall } from '../connect.ts';
import { trainWithProgress } from '../progress.ts';
import { askAboutDoubtful } from '../questions.ts';
import { describeLessons } from '../status.ts';
import { say } from './dialogue.ts';

function describeForecast({ ham, spam, lostHam, caughtSpam }: Forecast): string {
  return `Tried on the newest quarter of your mail, it would have caught ${caughtSpam} of ${counted(spam, 'spam message')} and moved ${lostHam || 'none'} of ${counted(ham, 'good message')}.`;
}

/** Runs or resumes an account's first training, and says how well the result would have done. */
export async function learn(name: string): Promise<void> {
  say('step', `Learning from the mail of ${name}. Ctrl-C loses nothing.`);
  const status = await withCall('write', (call) => trainWithProgress(call, name));
  const { trained, problem, warnings = [] } = status.accounts.find((account) => account.name === name) ?? {};
  if (!trained) throw new JuncoError(problem ?? 'Learning stopped early; run "junco setup" to go on from there.');
  say('success', ...describeLessons(status));
  for (const warning of problem ? [problem, ...warnings] : warnings) say('warn', warning);
  if (status.needs.ham + status.needs.spam > 0) return;

  await askAboutDoubtful();
  const lessons = readOwnMail(findHome().ledger).map(({ lesson }) => lesson);
  const result = forecast(lessons, await read('configGet', {}));
  say('info', result ? describeForecast(result) : 'That is too little mail to tell yet how well it will do.');
}
