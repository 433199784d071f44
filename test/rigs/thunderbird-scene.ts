import { fileURLToPath } from 'node:url';
import { openMailClient } from '../../scripts/rigs/mail-client.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { startDovecot } from './dovecot.ts';
import { openJunco } from './junco.ts';
import { startThunderbird } from './thunderbird.ts';
import { householdMail } from './thunderbird-mail.ts';
import type { Preferences } from './thunderbird-profile.ts';

/*
 * To look at the add-on, build it, and save this as dist/look.ts:
 *
 *   import { setThunderbirdScene } from '../test/rigs/thunderbird-scene.ts';
 *   const { thunderbird, mail, show, close } = await setThunderbirdScene({ edition: 'full' });
 *   try {
 *     await thunderbird.setTheme('dark');
 *     const panel = await show('INBOX', mail.recent.doubtful[0].subject);
 *     await panel.shows('Not spam');
 *     await thunderbird.screenshot('window.png');
 *     await (await thunderbird.openDashboard()).screenshot('dashboard.png');
 *     console.log(await thunderbird.errors());
 *   } finally {
 *     await close();
 *   }
 *
 * Then run: node -e "import('./scripts/run-typescript.mjs').then((ts) => ts.runTypeScript('dist/look.ts', []))"
 */

const PACKAGES = { full: 'junco.xpi', store: 'junco-store.xpi' };
export type Edition = keyof typeof PACKAGES;

interface SceneOptions {
  edition?: Edition;
  paired?: boolean;
  preferences?: Preferences;
}

/** Dovecot with a household's mail, a trained Junco filtering it, and Thunderbird on the inbox with the add-on. */
export async function setThunderbirdScene({ edition = 'full', paired = true, preferences }: SceneOptions = {}) {
  const rigs: { close(): unknown }[] = [];
  const keep = <Rig extends { close(): unknown }>(rig: Rig) => {
    rigs.unshift(rig);
    return rig;
  };
  async function close() {
    for (const rig of rigs.splice(0)) await rig.close();
  }

  const mail = householdMail();
  const dovecot = keep(await startDovecot());
  const [login] = dovecot.logins;
  const person = keep(openMailClient(login));

  async function startFiltering() {
    for (const { raw, date } of mail.past.ham) dovecot.seed(login, 'Projects', [raw], { date, flags: ['\\Seen'] });
    for (const { raw, date } of mail.past.spam) dovecot.seed(login, 'Junk', [raw], { date, flags: ['\\Seen'] });
    const junco = keep(await openJunco());
    await junco.run('config', 'set', 'pollSeconds', '1');
    await junco.addAccount(login, 'Home');
    const agent = await junco.start();
    await waitFor(async () => (await junco.status()).accounts.every(({ state }) => state === 'filtering'));
    const { ham, doubtful, spam } = mail.recent;
    await person.deliver([...ham, ...doubtful, ...spam].map(({ raw }) => raw));
    for (const { raw } of spam.slice(-1)) await person.sees(raw, 'Junk');
    return { junco, agent };
  }

  try {
    const starting = [startFiltering(), startThunderbird(login, preferences).then(keep)] as const;
    await Promise.allSettled(starting);
    const [{ junco, agent }, thunderbird] = await Promise.all(starting);
    await thunderbird.install(fileURLToPath(new URL(`../../dist/${PACKAGES[edition]}`, import.meta.url)));
    await thunderbird.openFolder('INBOX');

    /** Selects a message and gives the panel, opening the popup where the package has no other. */
    async function show(folder: string, subject: string) {
      await thunderbird.openFolder(folder);
      await thunderbird.select(subject);
      return edition === 'full' ? thunderbird.panel : thunderbird.openPopup();
    }

    if (paired) {
      const { code } = await junco.json('pair');
      const dashboard = await thunderbird.openDashboard();
      await dashboard.paste(undefined, code);
      await dashboard.click('button', /^(pair|connect)/i);
      await waitFor(() =>
        dashboard.run(`return 'pairing' in await window.wrappedJSObject.messenger.storage.local.get()`),
      );
      await thunderbird.chrome('tabmail.closeOtherTabs(0)');
    }
    return { dovecot, login, person, junco, agent, thunderbird, mail, show, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export type ThunderbirdScene = Awaited<ReturnType<typeof setThunderbirdScene>>;
