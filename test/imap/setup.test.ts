import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Login } from '../../scripts/rigs/mail-client.ts';
import { makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { USUAL_MAILBOXES } from '../rigs/dovecot.ts';
import { ham, many, spam } from '../rigs/messages.ts';
import { startOAuthServer } from '../rigs/oauth-server.ts';
import { forThisTest, setScene } from '../rigs/scene.ts';
import { openTerminal } from '../rigs/terminal.ts';

const [ENTER, DOWN, CTRL_C] = ['\r', '\u001B[B', '\u0003'];

async function nameServer(setup: ReturnType<typeof openTerminal>, { user, host, port }: Login) {
  await setup.answer('Your email address', ` ${user.toUpperCase()} ${ENTER}`);
  await setup.answer('as host or host:port', `${host}:${port}${ENTER}`);
  await setup.answer('Encryption', DOWN + DOWN + ENTER);
}

test('setup asks again after a wrong password, and learns spam from the folder that the person names', async () => {
  const { dovecot, login, junco } = await setScene({
    trained: false,
    mailboxes: { ...USUAL_MAILBOXES, Adverts: null },
  });
  dovecot.seed(login, 'INBOX', many(320, ham));
  dovecot.seed(login, 'Adverts', many(80, spam));
  const setup = openTerminal(junco);
  await nameServer(setup, login);
  await setup.answer('Password for', `wrong${ENTER}`);
  await setup.answer('What now?', ENTER);
  await setup.answer('Password for', login.password + ENTER);
  await setup.answer('Is that right?', DOWN + ENTER);
  await setup.answer('Which folder?', DOWN + ENTER);
  await setup.answer('Is that right?', ENTER);
  await setup.answer('weekly digest', 'y');
  await setup.answer('in the background', 'n');

  expect(await setup.ended).toBe(0);
  expect(await junco.json('config', 'get', 'digestAccount')).toBe(login.user);
  expect(setup.screen()).toContain('app password');
  expect(setup.screen()).toMatch(/would have caught \d+ of 20 spam messages and moved none of 80 good/);
  expect(setup.screen()).not.toContain(login.password);
  expect(await junco.status()).toMatchObject({
    lessons: { ham: 320, spam: 80 },
    accounts: [{ name: login.user, trained: true, folders: { junk: 'Adverts' } }],
  });
});

test('setup lets the person count a folder as spam', async () => {
  const { dovecot, login, junco } = await setScene({ trained: false, mailboxes: { Junk: '\\Junk', Adverts: null } });
  dovecot.seed(login, 'Adverts', many(3, spam));
  const setup = openTerminal(junco);
  await nameServer(setup, login);
  await setup.answer('Password for', login.password + ENTER);
  await setup.answer('Is that right?', DOWN.repeat(5) + ENTER);
  await setup.answer('Which folder?', ENTER);
  await setup.answer('Its mail counts as', DOWN + ENTER);
  await setup.answer('Is that right?', ENTER);
  await setup.answer('weekly digest', 'n');
  await setup.answer('in the background', 'n');

  expect(await setup.ended).toBe(0);
  expect(await junco.lessons()).toEqual({ ham: 0, spam: 3 });
});

test('Ctrl-C before the folders are agreed saves nothing, and after that setup goes on where it was', async () => {
  const { login, junco } = await setScene({ trained: false });
  for (const agrees of [false, true]) {
    const setup = openTerminal(junco);
    await nameServer(setup, login);
    await setup.answer('Password for', login.password + ENTER);
    await setup.answer('Is that right?', agrees ? ENTER : CTRL_C);
    if (agrees) await setup.answer('Learning from', CTRL_C);
    expect(await setup.ended).toBe(130);
    expect((await junco.status()).accounts).toHaveLength(agrees ? 1 : 0);
  }
  await junco.start();
  const setup = openTerminal(junco);
  await setup.answer('What next?', ENTER);
  await setup.answer('weekly digest', ENTER);
  await setup.answer('Thunderbird add-on?', 'y');
  expect(await setup.ended).toBe(0);
  expect(setup.screen()).toContain('Paste this code');
});

test('without a terminal, setup points to account add', async () => {
  const { junco } = await setScene({ trained: false });
  expect(await junco.attempt(['setup'])).toMatchObject({ code: 1, stderr: expect.stringContaining('account add') });
});

test('setup and review ask about spam in a kept folder, one key each', async () => {
  const { dovecot, login, person, junco } = await setScene({ trained: false });
  const strays = many(3, spam);
  dovecot.seed(login, 'INBOX', many(320, ham));
  dovecot.seed(login, 'Projects', strays);
  dovecot.seed(login, 'Junk', many(80, spam));
  const setup = openTerminal(junco);
  await nameServer(setup, login);
  await setup.answer('Password for', login.password + ENTER);
  await setup.answer('Is that right?', ENTER);
  await setup.answer('Stop asking', 's');
  await setup.answer('Stop asking', 'q');
  await setup.answer('weekly digest', ENTER);
  await setup.answer('in the background', 'n');
  expect(await setup.ended).toBe(0);
  expect(await junco.json('config', 'get', 'digestAccount')).toBe('');
  expect(setup.screen()).toContain('These look like spam, but are in your Projects');
  expect(await person.among('Junk', strays)).toHaveLength(1);

  const review = openTerminal(junco, 'review');
  await review.answer('Stop asking', 'g');
  await review.answer('Stop asking', 'n');
  expect(await review.ended).toBe(0);
  expect((await junco.json('review')).items).toMatchObject([{ kind: 'learned', folder: 'Projects' }]);
  expect(await junco.lessons()).toEqual({ ham: 322, spam: 81 });
});

test.each([
  ['reader@aol.com', 'AOL (imap.aol.com)', 'https://help.aol.com/'],
  ['reader@gmx.de', 'GMX (imap.gmx.net)', 'https://hilfe.gmx.net/'],
])('the preset for %s names its server and its password page', async (address, server, page) => {
  const setup = openTerminal((await setScene({ trained: false })).junco);
  await setup.answer('Your email address', address + ENTER);
  await setup.answer('Password for', CTRL_C);
  expect(await setup.ended).toBe(130);
  expect(setup.screen()).toContain(server);
  expect(setup.screen()).toContain(page);
});

test('Gmail leads to the app password, and OAuth asks for a client id and its secret', async () => {
  const setup = openTerminal((await setScene({ trained: false })).junco);
  await setup.answer('Your email address', `reader@gmail.com${ENTER}`);
  await setup.answer('How will you sign in?', ENTER);
  await setup.answer('Password for', `abcd efgh ijkl mnop${ENTER}`);
  await setup.answer('What now?', DOWN + ENTER);
  await setup.answer('How will you sign in?', DOWN + ENTER);
  await setup.answer('Client id', `mine${ENTER}`);
  await setup.answer('Client secret', CTRL_C);
  expect(await setup.ended).toBe(130);
  expect(setup.screen()).toContain('https://myaccount.google.com/apppasswords');
});

test('an Outlook user hears the choices first, and can stop or sign in with a code', async () => {
  const { junco } = await setScene({ trained: false });
  const oauth = forThisTest(await startOAuthServer());
  oauth.deviceApproved = true;
  for (const hasClient of [false, true]) {
    const setup = openTerminal(junco, 'setup', { IMITATED_ISSUER: oauth.issuer });
    await setup.answer('Your email address', `reader@outlook.com${ENTER}`);
    await setup.answer('Do you have a client id?', hasClient ? ENTER : DOWN + ENTER);
    if (hasClient) {
      await setup.answer('Client id', `mine${ENTER}`);
      await setup.answer('Where will you sign in?', DOWN + ENTER);
      await setup.answer('What now?', CTRL_C);
    }
    expect(await setup.ended).toBe(130);
    expect(setup.screen()).toMatch(/sign up for Azure[^]*forward your mail/);
    expect(setup.screen().includes('WXYZ-1234')).toBe(hasClient);
    expect(oauth.refreshTokens.size).toBe(hasClient ? 1 : 0);
  }
});

test('setup installs the service, waits for it, and then offers a pairing code', async () => {
  const { login, junco } = await setScene({ trained: false });
  const folder = makeTemporaryFolder('service');
  onTestFinished(() => removeFolder(folder));
  writeFileSync(join(folder, 'systemctl'), '#!/bin/sh\n', { mode: 0o755 });
  const setup = openTerminal(junco, 'setup', {
    HOME: folder,
    XDG_CONFIG_HOME: '',
    PATH: `${folder}:${process.env.PATH}`,
  });
  await nameServer(setup, login);
  await setup.answer('Password for', login.password + ENTER);
  await setup.answer('Is that right?', ENTER);
  await setup.answer('weekly digest', 'n');
  await setup.answer('in the background', 'y');
  await setup.answer('Junco is started as', '');
  await junco.start();
  await setup.answer('Thunderbird add-on?', 'y');
  expect(await setup.ended).toBe(0);
  expect(setup.screen()).toContain('Paste this code');
});
