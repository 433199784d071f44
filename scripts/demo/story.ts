import { styleText } from 'node:util';
import { describeFact, factsOf } from '../../shared/facts.ts';
import type { HistoryEntry, Scored } from '../../shared/replies.ts';
import type { Junco } from '../rigs/junco.ts';
import type { MailClient } from '../rigs/mail-client.ts';
import { waitFor } from '../rigs/wait-for.ts';

export const heading = (text: string) => console.log(`\n${styleText('bold', text)}`);
export const say = (text: string) => console.log(`   ${text}`);

/** Text from mail, made safe for a terminal and cut to fit. */
function clip(text: string, width: number) {
  const plain = text.replace(/[\p{C}\s]+/gu, ' ').trim() || '(no subject)';
  return plain.length > width ? `${plain.slice(0, width - 1)}…` : plain;
}

async function check(junco: Junco, raw: Buffer): Promise<Scored> {
  return junco.json('check', junco.save([raw]));
}

function showMove({ score, subject, reasons }: HistoryEntry) {
  say(`${styleText('red', String(Math.round(score ?? 0)).padStart(3))}  ${clip(subject, 66)}`);
  const facts = factsOf(reasons).filter(({ side }) => side === 'spam');
  for (const fact of facts.slice(0, 2)) say(styleText('dim', `     ${clip(describeFact(fact), 100)}`));
}

export async function showFiltering(junco: Junco, person: MailClient, ham: Buffer[], spam: Buffer[]) {
  const caught = await person.among('Junk', spam);
  say(`${caught.length} of ${spam.length} spam moved to Junk.`);
  say(`${(await person.among('INBOX', ham)).length} of ${ham.length} good messages stayed in the inbox.`);
  say('Every score, from 0 to 100, comes with its reasons:\n');
  const moves = (await junco.history()).filter(({ kind }) => kind === 'move');
  moves.slice(0, 4).forEach(showMove);
}

export async function showDrag(junco: Junco, person: MailClient, raw: Buffer, from: string, to: string) {
  const before = await check(junco, raw);
  say(`“${clip(before.subject, 66)}”`);
  await person.drag(raw, from, to);
  const lesson = await waitFor(async () => {
    const history = await junco.history();
    return history.find(({ origin, identity }) => origin === 'drag' && identity === before.identity) ?? false;
  });
  const after = await check(junco, raw);
  const learned = styleText('green', `Learned as ${lesson.label === 'spam' ? 'spam' : 'good mail'}.`);
  say(`${learned} It scored ${Math.round(before.score)}, and now scores ${Math.round(after.score)}.`);
}
