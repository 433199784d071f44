import { expect, test } from 'vitest';
import { openCorpus } from '../../scripts/rigs/corpus.ts';
import { setScene } from '../rigs/scene.ts';

test('after 600 ham and 300 spam, at least 70 of 100 new spam move and at most 1 of 200 ham', async () => {
  const { dovecot, login, person, junco } = await setScene({ trained: false });
  const corpus = openCorpus();
  const oldInbox = corpus.ham(300);
  dovecot.seed(login, 'INBOX', oldInbox);
  dovecot.seed(login, 'Projects', corpus.ham(300));
  dovecot.seed(login, 'Junk', corpus.spam(300));
  await junco.addAccount(login);
  // A few may be copies of one another, or spam from a sender of ham.
  const lessons = await junco.lessons();
  expect(lessons.ham).toBeGreaterThan(590);
  expect(lessons.spam).toBeGreaterThan(290);

  const [ham, spam] = [corpus.ham(200), corpus.spam(100)];
  dovecot.seed(login, 'INBOX', [...ham, ...spam], { date: new Date() });
  await junco.catchUp();

  const moved = { ham: (await person.among('Junk', ham)).length, spam: (await person.among('Junk', spam)).length };
  console.info(`Moved ${moved.spam} of 100 spam and ${moved.ham} of 200 ham.`);
  expect(moved.spam).toBeGreaterThanOrEqual(70);
  expect(moved.ham).toBeLessThanOrEqual(1);
  expect((await person.among('INBOX', [...ham, ...spam])).length).toBe(300 - moved.ham - moved.spam);
  expect((await person.among('INBOX', oldInbox)).length).toBe(300);
  const everything = Object.values(await person.contents()).flat();
  expect(everything.length).toBe(1200);
  expect(everything.filter(({ flags }) => flags.includes('\\Seen'))).toEqual([]);
  expect(await junco.lessons()).toEqual(lessons);
});
