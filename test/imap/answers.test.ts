import { expect, test } from 'vitest';
import { ham, READER, spam } from '../rigs/messages.ts';
import { setSceneWithAccount } from '../rigs/scene.ts';

async function afterSending() {
  const scene = await setSceneWithAccount();
  await scene.junco.catchUp();
  const sent = ham({ from: READER, to: 'claims@partner.test' });
  await scene.person.deliver([sent], 'Sent');
  return { ...scene, id: /<.+@relay.+>/.exec(sent.toString())?.[0] };
}

test('a reply to sent mail is moved by neither scan nor agent, until its sender is junked', async () => {
  const { person, junco, id } = await afterSending();
  const reply = () => spam({ from: 'grace@deals.test', headers: { 'In-Reply-To': id } });
  const [first, second] = [reply(), reply()];
  await person.deliver([first]);
  await junco.run('scan', 'INBOX', '--apply');
  await junco.catchUp();
  expect(await person.foldersOf(first)).toEqual(['INBOX']);
  expect(await junco.run('check', junco.save([first]))).toContain('It replies to mail that you sent');

  await person.flag(first, 'INBOX', '\\Seen');
  await person.drag(first, 'INBOX', 'Junk');
  await junco.catchUp();
  await person.deliver([second]);
  await junco.catchUp();
  expect(await person.foldersOf(second)).toEqual(['Junk']);
});

test('a real bounce stays after backscatter from the same daemon was junked', async () => {
  const { person, junco, id } = await afterSending();
  const bounce = (of) => Buffer.from(`${spam({ from: 'MAILER-DAEMON@deals.test' }).toString()}Message-ID: ${of}\r\n`);
  await junco.run('learn', 'spam', junco.save([bounce('<1@bot.test>')]));
  const [real, backscatter] = [bounce(id), bounce('<2@bot.test>')];
  await person.deliver([real, backscatter]);
  await junco.catchUp();

  expect(await person.foldersOf(real)).toEqual(['INBOX']);
  expect(await person.foldersOf(backscatter)).toEqual(['Junk']);
});
