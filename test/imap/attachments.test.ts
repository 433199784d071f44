import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { toLesson } from '../../agent/store/lessons.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import * as files from '../fixtures/attachments.ts';
import { ham, message } from '../rigs/messages.ts';
import { seeSpamMoved, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

const { PITCH, pdf, withFiles } = files;
const withPdf = (content, parts?) => withFiles([['application/pdf', 'a.pdf', content]], parts);

test('spam whose pitch is attached is moved, an invoice and a photo stay, and check and scan agree', async () => {
  const { junco, person } = await setSceneWithAccount();
  const spams = [
    withPdf(pdf(PITCH)),
    withFiles([['image/png', 'a.png', files.PITCH_PICTURE]]),
    withFiles([['message/rfc822', 'a.eml', message({ body: PITCH })]]),
    withFiles([['text/html', 'a.html', `<p>${PITCH}</p>`]]),
    withFiles([['text/calendar', 'a.ics', files.invitation(PITCH)]]),
  ];
  const good = [withPdf(pdf(files.INVOICE)), withFiles([['image/jpeg', 'a.jpg', files.PHOTO]])];
  await person.deliver([...spams, ...good]);
  const checked = (await junco.run('check', '--json', junco.save(spams))).trim().split('\n');
  const scores = (list) => Object.fromEntries(list.map(({ identity, score }) => [identity, score]));
  const [scanned] = [await junco.json('scan')].flat();
  expect(scores(scanned.spam)).toEqual(scores(checked.map((line) => JSON.parse(line))));

  await junco.catchUp();
  expect(await person.among('Junk', [...spams, ...good])).toEqual(spams);
});

test('a bill, or what a known sender attaches, is moved only if the rest of the message is spam', async () => {
  const { junco } = await setSceneWithAccount();
  const from = 'desk@workshop.test';
  await junco.run('learn', 'ham', junco.save([ham({ from })]));
  const verdictOf = async (raw) => (await junco.json('check', junco.save([raw]))).verdict;
  const bill = pdf(`Invoice 168.50 ${PITCH}`);
  expect(await verdictOf(withPdf(bill))).toBe('unsure');
  expect(await verdictOf(withPdf(pdf(PITCH), { from }))).not.toBe('spam');
  const subject = PITCH.replaceAll('\n', ' ');
  const blatant = withPdf(bill, { from: 'prize@deals.test', subject }).toString().replace('See attached.', PITCH);
  expect(await verdictOf(Buffer.from(blatant))).toBe('spam');
});

test('the reasons say that an attachment was skipped', async () => {
  const { junco } = await setSceneWithAccount();
  expect(await junco.run('check', junco.save([withPdf(files.encryptedPdf())]))).toContain('it is encrypted');
});

test('a slow attachment holds up no other mail, outlasts a crash, and yields to the person', async () => {
  const { junco, person } = await setSceneWithAccount();
  const agent = await junco.start();
  const [slow, opened] = [withPdf(files.slowPdf()), withPdf(pdf(PITCH))];
  await person.deliver([slow, opened]);
  await seeSpamMoved(person);
  await agent.stop('SIGKILL');
  expect(await person.among('INBOX', [slow, opened])).toHaveLength(2);

  await person.flag(opened, 'INBOX', '\\Seen');
  await junco.catchUp();
  expect(await person.among('Junk', [slow, opened])).toEqual([slow]);
});

test('a drag teaches the text of the attachment, and a rescued message stays', async () => {
  const { junco, person } = await setSceneWithAccount();
  const raw = withPdf(pdf(`${PITCH} zeppelin`));
  await junco.start();
  await person.deliver([raw]);
  await person.sees(raw, 'Junk');
  await person.drag(raw, 'Junk', 'INBOX');
  await waitFor(() => expect(latestLesson(junco.home)?.document.body).toContain('zeppelin'));
  expect(await junco.lessons()).toEqual(trainedPlus({ ham: 1 }));
  expect(await person.foldersOf(raw)).toEqual(['INBOX']);
});

function latestLesson(home) {
  const database = new DatabaseSync(join(home, 'ledger.sqlite'), { readOnly: true });
  const row = database.prepare('SELECT * FROM lessons ORDER BY revision DESC LIMIT 1').get();
  database.close();
  return toLesson(row);
}
