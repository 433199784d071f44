import { simpleParser } from 'mailparser';
import MailComposer from 'nodemailer/lib/mail-composer';
import { first, split } from '../draws.ts';
import { Household } from '../household.ts';
import { type Scenario, VARIED_STREAMS } from '../scenario.ts';
import type { Mail } from '../stream.ts';

const MOST_DRAGGED = 20;

/** The same pitch with another sender, greeting and links. */
async function nearCopyOf(mail: Mail): Promise<Mail> {
  const { subject, text, html } = await simpleParser(Buffer.from(mail.text, 'latin1'));
  const reword = (body?: string | false) =>
    body ? `Good morning dear friend,\n${body.replace(/https?:\/\/[^\s"'<>]+/g, 'https://copy.test/page')}` : undefined;
  const composed = new MailComposer({ subject, text: reword(text), html: reword(html), baseBoundary: 'copy' });
  const raw = (await composed.compile().build()).toString('latin1');
  return { ...mail, id: `copy of ${mail.id}`, text: raw.replace(/^Message-ID: .*\r\n/m, '') };
}

export const nearCopy: Scenario = {
  title: '300 ham and 100 spam, then a near copy of each spam that was missed and dragged to Junk',
  draws: 1,
  usualStreams: VARIED_STREAMS,
  limits: `the copies are edits of real spam, and up to ${MOST_DRAGGED} different spam are dragged in one mailbox.`,
  async play(stream, count) {
    const { past, future } = split(stream.mail, { ham: 300, spam: 100 });
    await Household.live(stream, async (household) => {
      const account = await household.addAccount(past);
      const spam = await household.receive(account, first(future, { ham: 0, spam: 150 }));
      const missed = spam.filter(({ fate }) => fate !== 'junk').slice(0, MOST_DRAGGED);
      const copies = await Promise.all(missed.map(({ mail }) => nearCopyOf(mail)));
      const arrivals = [...copies, ...first(future, { ham: 200, spam: 0 })];
      count('Before the drag', await household.receive(account, arrivals));
      for (const { raw } of missed) {
        account.open(raw, 'INBOX');
        account.drag(raw, 'INBOX', 'Junk');
      }
      await household.catchUp();
      count('After the drag', await household.receive(account, arrivals));
    });
  },
};
