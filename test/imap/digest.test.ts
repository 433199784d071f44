import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simpleParser } from 'mailparser';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readNotices, updateNotices } from '../../agent/store/notices.ts';
import { type MailClient, openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { startDovecot } from '../rigs/dovecot.ts';
import { ham, spam } from '../rigs/messages.ts';
import { forThisTest, setSceneWithAccount, trainedPlus } from '../rigs/scene.ts';

async function fromJunco(person: MailClient) {
  const client = await person.connected();
  await client.noop();
  const { exists } = await client.mailboxOpen('INBOX');
  const found = exists > 0 ? await client.fetchAll('1:*', { source: true }) : [];
  return found.map(({ source }) => source!).filter((raw) => raw.includes('junco@junco.invalid'));
}

test('the weekly digest comes once when it is due, with the counts, a close call and no link', async () => {
  const { person, junco } = await setSceneWithAccount();
  const notices = join(junco.home, 'notices.json');
  expect((await junco.attempt(['digest', '--send'])).stderr).toContain('No account is chosen');
  expect((await junco.attempt(['config', 'set', 'digestAccount', 'mian'])).stderr).toContain('no account called mian');
  await junco.run('config', 'set', 'digestAccount', 'main');
  await junco.catchUp();
  await person.deliver([spam({ from: 'win@deals.com' })]);
  await person.deliver([ham({ from: 'ann@village.com', subject: 'Rota at https://village.com/rota' })], 'Junk');
  await junco.catchUp();
  expect(await fromJunco(person)).toEqual([]);

  updateNotices(notices, { digestDueAt: Date.now() - DAY });
  await junco.catchUp();
  await junco.catchUp();
  const digests = await fromJunco(person);
  expect(digests).toHaveLength(1);
  expect(readNotices(notices).digestDueAt).toBeGreaterThan(Date.now() + 6 * DAY);
  const { text, textAsHtml, html } = await simpleParser(digests[0]!);
  for (const shown of [text, await junco.run('digest')]) {
    expect(shown).toContain('Junco caught 1 spam message in the last 7 days');
    expect(shown).toContain('1 from win[at]deals[.]com');
    expect(shown).toContain('ann[at]village[.]com: Rota at https[:]/village[.]com/rota');
  }
  expect(html).toBe(false);
  expect(textAsHtml).not.toContain('<a ');
});

test('a digest is neither scored nor learned, while spam under its headers is', async () => {
  const { login, person, junco } = await setSceneWithAccount();
  await junco.run('config', 'set', 'digestAccount', 'main');
  await junco.run('digest', '--send');
  const digest = (await fromJunco(person))[0]!;
  await junco.catchUp();
  for (const [from, to] of [
    ['INBOX', 'Junk'],
    ['Junk', 'INBOX'],
  ] as const) {
    await person.drag(digest, from, to);
    await junco.catchUp();
  }
  expect((await junco.history()).filter(({ account, kind }) => account && kind !== 'training')).toEqual([]);
  expect(await junco.run('scan', 'INBOX', '--json')).toMatch(/"spam":\[\],"unsure":0/);
  await junco.run('account', 'remove', 'main');
  await junco.addAccount(login);
  await junco.catchUp();
  expect(await junco.history()).toContainEqual(
    expect.objectContaining({ why: expect.stringContaining('0 of the 1 ') }),
  );
  const refused = await junco.attempt(['learn', 'spam', junco.save([digest])]);
  expect(refused.stdout + refused.stderr).toContain('Junco wrote this message');
  expect(await junco.lessons()).toEqual(trainedPlus({}));

  const bodyOf = (raw: Buffer) => raw.subarray(raw.indexOf('\r\n\r\n'));
  const headers = digest.subarray(0, digest.indexOf('\r\n\r\n'));
  const forgery = Buffer.concat([headers, ...[spam(), spam(), spam()].map(bodyOf)]);
  await person.deliver([forgery]);
  await junco.catchUp();
  expect(await person.foldersOf(forgery)).toEqual(['Junk']);
});

test('an hour without filtering is told once, on the desktop and through the account that works', async () => {
  const { dovecot, junco } = await setSceneWithAccount();
  const other = forThisTest(await startDovecot());
  await junco.addAccount(other.logins[1], 'work $(x)');
  await junco.run('config', 'set', 'digestAccount', 'work $(x)');
  await junco.catchUp();
  await other.close();
  const person = forThisTest(openMailClient(dovecot.logins[0]));
  const folder = junco.save([]);
  const shown = join(folder, 'shown');
  writeFileSync(shown, '');
  writeFileSync(join(folder, 'notify-send'), `#!/bin/sh\nprintf '%s\\n' "$3" >> '${shown}'\n`, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const notices = join(junco.home, 'notices.json');
  const outage = { account: 'work $(x)', lasted: HOUR, lookedAt: 0, toldOnDesktop: false, toldByMail: false };
  updateNotices(notices, { outages: [outage] });

  for (let run = 0; run < 2; run++) {
    const startedAt = Date.now();
    const agent = junco.launch(['run']);
    await waitFor(() => expect(agent.output.stdout + agent.output.stderr).toMatch(/Cannot reach/));
    await waitFor(async () => {
      if (readNotices(notices).outages[0]!.lookedAt > startedAt) return true;
      // An account that connects anew makes the agent look before the next full minute.
      await junco.run('account', 'set', 'main', '--mode', 'move');
      return false;
    });
    await waitFor(async () => (await fromJunco(person)).length > 0);
    await agent.stop();
  }
  const title = 'Junco has not been able to filter work $(x) for an hour';
  expect(readFileSync(shown, 'utf8')).toBe(`${title}\n`);
  const alerts = await fromJunco(person);
  expect(alerts).toHaveLength(1);
  expect(await simpleParser(alerts[0]!)).toMatchObject({
    subject: title,
    text: expect.stringContaining('Cannot reach'),
  });
  expect(await junco.run('digest')).toContain('work $(x): Cannot reach');

  updateNotices(notices, { outages: [{ ...outage, account: 'main', toldOnDesktop: true }] });
  junco.launch(['run']);
  await waitFor(() => readNotices(notices).outages.every(({ account }) => account !== 'main'));
});
