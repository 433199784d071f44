import { read, write } from '../connect.ts';
import { choose, confirm, say } from './dialogue.ts';

export async function offerDigest(): Promise<void> {
  const names = (await read('status', {})).accounts.map(({ name }) => name);
  const [first] = names;
  if (first === undefined || names.includes((await read('configGet', {})).digestAccount)) return;
  if (!(await confirm('Put a weekly digest in your inbox, with what was caught and the closest calls?', false))) return;
  const choices = names.map((name): [string, string] => [name, name]);
  const digestAccount = names.length > 1 ? await choose('In which inbox?', choices) : first;
  await write('configSet', { digestAccount });
  say('success', `The first digest comes to ${digestAccount} in a week. "junco digest" shows one at any time.`);
}
