import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readAddress } from '../../agent/service/api-address.ts';
import { homeUnder } from '../../agent/store/home.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import type { SharedScene } from './shared-scene.ts';

const ADD_ACCOUNTS = `
  const [{ host, port, user }] = args;
  for (const [type, prettyName] of [['imap', 'Second'], ['pop3', 'Fetched']]) {
    const incomingServer = MailServices.accounts.createIncomingServer(user, host, type);
    Object.assign(incomingServer, { prettyName, port, socketType: 0, loginAtStartUp: false });
    incomingServer.setIntValue('spamLevel', 100);
    incomingServer.spamSettings.initialize(incomingServer);
    MailServices.accounts.createAccount().incomingServer = incomingServer;
  }`;
const OWN_FILTERS = `return args.map((name) =>
  MailServices.accounts.allServers.find(({ prettyName }) => prettyName === name).spamSettings.level > 0)`;

/** For the full package. It comes last in a file, since it leaves the add-on unpaired and the agent stopped. */
export function testWelcome(scene: SharedScene) {
  async function openWelcome() {
    const dashboard = await scene.thunderbird.openDashboard();
    await dashboard.click('link', 'Set up');
    return dashboard;
  }

  describe('setting up', () => {
    test('folders have Thunderbird’s names', async () => {
      const [inbox, junk] = await scene.thunderbird.chrome<string[]>(
        `return ['INBOX', 'Junk'].map((name) => folderNamed(name).localizedName ?? folderNamed(name).prettyName)`,
      );
      const dashboard = await scene.thunderbird.openDashboard();
      await dashboard.click('link', 'History');
      expect(await dashboard.shows(new RegExp(`from .?${inbox}.? to .?${junk}`))).not.toContain('INBOX');
    });

    test('an IMAP account is added with only its password, and its filter alone is turned off', async () => {
      const login = scene.dovecot.logins[1];
      await scene.thunderbird.chrome(ADD_ACCOUNTS, login);
      const page = await openWelcome();
      expect(await page.read('listitem', /^Fetched/, 'element.innerText')).toContain('cannot filter');
      expect(await page.read('listitem', /^Local Folders/, 'element.innerText')).toContain('cannot filter');
      expect(await page.text()).not.toMatch(/It is on for .?Second/);
      await page.click('button', /^Add .Second/);
      await page.shows('Password');
      await page.run(`document.querySelector('[type=password]').setUserInput(args[0])`, login.password);
      await page.click('button', 'Sign in');
      await page.click('button', 'Learn from my mail');
      await page.click('button', /^Turn off .* for .Second/);
      await waitFor(async () =>
        expect(await scene.thunderbird.chrome(OWN_FILTERS, 'Second', 'Fetched')).toEqual([false, true]),
      );
      expect(await page.text()).not.toMatch(/It is on for .?Fetched/);
    });

    test('the panel leads from a refused password to where a new one is typed', async () => {
      const { secrets } = homeUnder(scene.junco.home);
      writeFileSync(secrets, readFileSync(secrets, 'utf8').replace(scene.login.password, 'outdated'));
      await scene.junco.run('account', 'set', 'Home', '--mode', 'move');
      const panel = await scene.show('INBOX', scene.mail.recent.ham[1]!.subject);
      expect(await panel.shows('refused the password')).not.toContain('--');
      await panel.click('button', /^Sign in again/);
      await scene.thunderbird.dashboard.shows(/Password for .?reader@/);
    });

    test('Unpair makes both sides forget the token, and the add-on alone if the agent is stopped', async () => {
      const tokens = () => readAddress(homeUnder(scene.junco.home))?.addOnTokens ?? [];
      const page = await openWelcome();
      const held = () =>
        page.run<string | null>(
          'return (await window.wrappedJSObject.messenger.storage.local.get()).pairing?.token ?? null',
        );
      const token = await held();
      expect(tokens()).toContain(token);
      await page.click('button', 'Unpair');
      await page.shows('Welcome to Junco');
      expect(tokens()).not.toContain(token);

      await page.paste('Pairing code', (await scene.junco.json('pair')).code);
      await page.click('button', 'Pair');
      await page.shows('Paired with Junco');
      await scene.agent.stop();
      await page.click('button', 'Unpair');
      await page.shows('Pair with Junco');
      expect(await held()).toBeNull();
    });
  });
}
