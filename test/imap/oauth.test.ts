import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { homeUnder } from '../../agent/store/home.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { CLIENT_SECRET, startOAuthServer } from '../rigs/oauth-server.ts';
import { forThisTest, seeSpamMoved, setScene } from '../rigs/scene.ts';

async function setOAuthScene(provider = 'google') {
  const oauth = forThisTest(await startOAuthServer());
  const scene = await setScene({ config: oauth.dovecotConfig });
  const { junco, dovecot, login } = scene;
  const server = `--host ${login.host} --port ${login.port} --user ${login.user} --tls none`;
  const add = `account add main ${server} --oauth ${provider} --client-id mine --issuer ${oauth.issuer}`.split(' ');
  if (provider === 'google') add.push('--client-secret-stdin');

  async function inBrowser(args: string[], input = '') {
    const command = junco.launch(args, input);
    const link = await waitFor(() => /^http:\S+$/m.exec(command.output.stderr)?.[0] ?? false);
    const stray = await fetch(`${new URL(link).searchParams.get('redirect_uri')}?code=stale&state=earlier`);
    expect(stray.status).toBe(404);
    await fetch(link);
    return command.ended;
  }

  return {
    ...scene,
    oauth,
    add,
    inBrowser,
    signIn: () => inBrowser(add, `${CLIENT_SECRET}\n`),
    secrets: () => readFileSync(homeUnder(junco.home).secrets, 'utf8'),
    reaches: (state: string) =>
      waitFor(async () => {
        const [account] = (await junco.status()).accounts;
        return account?.state === state && account;
      }),
    dropConnections: async () => {
      await dovecot.stop();
      await dovecot.start();
    },
  };
}

test.each(['google', 'microsoft'])('a %s sign-in filters mail, and every rotated token is saved', async (provider) => {
  const { junco, person, oauth, dovecot, signIn, secrets } = await setOAuthScene(provider);
  expect(await signIn()).toMatchObject({ code: 0, stderr: expect.stringContaining('a file that only you can read') });
  await junco.run('account', 'set', 'main', '--sent-folder', 'Sent');
  const before = oauth.refreshes;
  const agent = await junco.start();
  await seeSpamMoved(person);
  await agent.stop();
  expect(oauth.refreshes).toBe(before + 1);
  expect(dovecot.log()).toContain('method=XOAUTH2');
  expect(secrets()).toContain([...oauth.refreshTokens][0]);
  await junco.run('account', 'remove', 'main');
  expect(JSON.parse(secrets()).secrets).toEqual([]);
});

test('a device code signs in once it is approved', async () => {
  const { junco, oauth, add } = await setOAuthScene('microsoft');
  const command = junco.launch([...add, '--device-code']);
  await waitFor(() => command.output.stderr.includes('WXYZ-1234'));
  oauth.deviceApproved = true;
  expect(await command.ended).toMatchObject({ code: 0 });
});

test('a token that has expired is replaced before the server sees it', async () => {
  const { junco, oauth, dovecot, signIn, dropConnections, person } = await setOAuthScene();
  await signIn();
  oauth.lifeSeconds = 2;
  await junco.start();
  await sleep(2000);
  oauth.lifeSeconds = 3600;
  oauth.accessTokens.clear();
  await dropConnections();
  await seeSpamMoved(person);
  expect(dovecot.log()).not.toMatch(/auth failed/);
});

test('a refused token is replaced, and an outage of the provider is waited out', async () => {
  const { junco, oauth, signIn, dropConnections, reaches, person } = await setOAuthScene();
  await signIn();
  const agent = await junco.start();
  oauth.accessTokens.clear();
  oauth.down = true;
  await dropConnections();
  await waitFor(() => /Cannot reach Google/.test(agent.output.stderr + agent.output.stdout));
  oauth.down = false;
  await reaches('filtering');
  await seeSpamMoved(person);
});

test('a revoked sign-in is reported, and the command that it names mends it', async () => {
  const { junco, oauth, signIn, dropConnections, reaches, inBrowser } = await setOAuthScene();
  await signIn();
  await junco.start();
  const before = oauth.refreshes;
  oauth.accessTokens.clear();
  oauth.refreshTokens.clear();
  await dropConnections();
  expect((await reaches('sign-in-failed')).problem).toContain('junco account set main --sign-in');
  expect(oauth.refreshes).toBe(before + 1);
  expect(await inBrowser(['account', 'set', 'main', '--sign-in'])).toMatchObject({ code: 0 });
  await reaches('filtering');
});

test('a declined sign-in, one as somebody else, and a plain HTTP issuer save no account', async () => {
  const { junco, oauth, signIn, add } = await setOAuthScene();
  oauth.user = null;
  expect((await signIn()).stderr).toMatch(/refused the sign-in \(access_denied/);
  oauth.user = 'second@example.org';
  expect((await signIn()).stderr).toMatch(/signed in as that user/);
  const plain = await junco.attempt([...add, '--issuer', 'http://issuer.test'], CLIENT_SECRET);
  expect(plain.stderr).toMatch(/must be an https/);
  expect((await junco.status()).accounts).toEqual([]);
});
