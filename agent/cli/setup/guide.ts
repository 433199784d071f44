import { intro, outro } from '@clack/prompts';
import { domainOf } from '../../imap/discovery.ts';
import { read } from '../connect.ts';
import { askText, choose, say, stop } from './dialogue.ts';
import { offerDigest } from './digest.ts';
import { learn } from './learning.ts';
import { addAccount } from './new-account.ts';
import { offerPairing, offerService } from './starting.ts';

async function askAddress(): Promise<string> {
  const typed = await askText('Your email address', {
    problemWith: (answer) => (domainOf(answer) ? undefined : 'Give the whole address, like you@example.org.'),
  });
  return typed.toLowerCase();
}

/** The accounts to learn from: those whose learning was cut short, or else a new one if the person wants it. */
async function accountsToLearn(): Promise<string[]> {
  const { accounts } = await read('status', {});
  if (accounts.length > 0) {
    const unfinished = accounts.filter(({ trained }) => !trained).map(({ name }) => name);
    say('info', `Junco already has ${accounts.map(({ name }) => name).join(', ')}.`);
    const next = await choose('What next?', [
      ['resume', unfinished.length > 0 ? 'Go on learning where it stopped' : 'Go on to the service and the add-on'],
      ['add', 'Add an account, or sign in to one again'],
    ]);
    if (next === 'resume') return unfinished;
  }
  return [await addAccount(await askAddress())];
}

/** Keeps no state of its own: each run works out from the home what is left to do. */
export async function guide(): Promise<void> {
  process.once('SIGINT', () => {
    process.stdout.write('\n');
    stop();
  });
  intro('Junco setup');
  for (const name of await accountsToLearn()) await learn(name);
  await offerDigest();
  if (!(await offerService())) {
    outro('Start filtering with "junco run". For Thunderbird, then run "junco pair".');
    return;
  }
  await offerPairing();
  outro('Junco is running. To correct it, drag mail into Junk or out of it.');
}
