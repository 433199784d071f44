import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { Login } from '../../scripts/rigs/mail-client.ts';
import { endProcess, freePort, hasEnded, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { connectMarionette } from './marionette.ts';
import { chooseThunderbird } from './thunderbird-package.ts';
import { addOnPage, type Script } from './thunderbird-page.ts';
import { type Preferences, writeProfile } from './thunderbird-profile.ts';

// Real Thunderbird, headless, in a fresh profile. thunderbird-scene.ts sets it up with everything around it.

export const LOCAL_FOLDER = 'Kept';
export const WINDOW_SIZE = [1400, 860] as const;

/** What every chrome script can use. `pane` is the window of the mail tab. */
const PRELUDE = `
  const ADD_ON = 'junco@junco.invalid';
  const { MailServices } = ChromeUtils.importESModule('resource:///modules/MailServices.sys.mjs');
  const tabmail = window.document.getElementById('tabmail');
  const pane = tabmail.tabInfo[0].chromeBrowser.contentWindow;
  const server = MailServices.accounts.getIncomingServer('server1');
  const folderNamed = (name) => {
    const found = MailServices.accounts.allFolders.find(({ URI }) => URI.endsWith('/' + name));
    if (!found) throw new Error('Thunderbird knows no folder ' + name);
    return found;
  };
  const press = (key, target = window) => {
    const keyboard = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
    keyboard.beginInputTransactionForTests(target);
    const event = new target.KeyboardEvent('', { key, keyCode: key.length === 1 ? key.toUpperCase().charCodeAt(0) : 0 });
    if (/^[A-Z]$/.test(key)) keyboard.keydown(new target.KeyboardEvent('', { key: 'Shift', code: 'ShiftLeft' }));
    keyboard.keydown(event);
    keyboard.keyup(event);
  };
`;

const SIGN_IN = `
  const [{ host, user, password }, localFolder] = args;
  const login = Cc['@mozilla.org/login-manager/loginInfo;1'].createInstance(Ci.nsILoginInfo);
  login.init('imap://' + host, null, 'imap://' + host, user, password, '', '');
  await Services.logins.addLoginAsync(login);
  server.performExpand(null);
  MailServices.accounts.localFoldersServer.rootFolder.createSubfolder(localFolder, null);
`;

const SELECT = `
  const select = (subjects) => {
    const listed = Array.from({ length: pane.gDBView.rowCount }, (_, row) => pane.gDBView.getMsgHdrAt(row));
    const newest = [...listed.keys()].sort((a, b) => listed[b].messageKey - listed[a].messageKey);
    const rows = subjects.map((subject) => newest.find((row) => listed[row].mime2DecodedSubject === subject) ?? -1);
    if (rows.includes(-1)) {
      pane.gFolder.updateFolder(null);
      throw new Error('The folder does not list ' + subjects);
    }
    pane.threadTree.selectedIndices = rows;
    pane.threadTree.table.body.focus();
  };
`;

const ERRORS = `
  const { mozExtensionHostname } = WebExtensionPolicy.getByID(ADD_ON);
  const isOurs = (text) => text.includes(mozExtensionHostname) || /junco(-store)?\\.xpi/.test(text);
  // Thunderbird reports this itself whenever a popup is closed while it waits for an API's answer.
  const isClosedPage = (text) => text.includes('Promise resolved after context unloaded');
  return Services.console.getMessageArray()
    .filter((entry) => entry instanceof Ci.nsIScriptError && entry.flags === Ci.nsIScriptError.errorFlag)
    .map(String)
    .filter((text) => isOurs(text) && !isClosedPage(text));
`;

// Thunderbird ends with this process even when no clean-up gets to run.
const RUN_WHILE_STDIN_IS_OPEN = 'exec 3<&0; (cat <&3; kill -s KILL -- -$$) >/dev/null 2>&1 & exec "$@"';

export async function startThunderbird(login: Login, preferences: Preferences = {}) {
  const { program, version, env } = chooseThunderbird();
  const profile = makeTemporaryFolder('thunderbird');
  const port = await freePort();
  writeProfile(profile, login, { 'marionette.port': port, 'devtools.console.stdout.content': true, ...preferences });
  const flags = ['--headless', '--no-remote', '--marionette', '--remote-allow-system-access', '--profile', profile];
  const child = spawn('sh', ['-c', RUN_WHILE_STDIN_IS_OPEN, 'sh', program, ...flags], {
    detached: true,
    env: {
      ...env,
      PATH: process.env.PATH,
      HOME: profile,
      LANG: 'C.UTF-8',
      MOZ_CRASHREPORTER_DISABLE: '1',
      MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
      MOZ_HEADLESS_WIDTH: '3840',
      MOZ_HEADLESS_HEIGHT: '2400',
    },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));

  async function close() {
    if (!hasEnded(child) && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    await endProcess(child, 'SIGKILL');
    removeFolder(profile);
  }

  try {
    const send = await waitFor(() => (hasEnded(child) ? undefined : connectMarionette(port)), 120);
    if (!send) throw new Error(`Thunderbird, which npm test installs, did not start: ${output}`);
    await send('WebDriver:NewSession', { timeouts: { script: 180_000 } });
    await send('Marionette:SetContext', { value: 'chrome' });
    const thunderbird = { ...controls(send, () => output), close };
    await waitFor(() => thunderbird.chrome('return Boolean(pane.threadTree)'));
    const running = await thunderbird.chrome<string>('return Services.appinfo.version');
    if (version && !running.startsWith(`${version}.`)) throw new Error(`Thunderbird ${running} ran, not ${version}.`);
    await thunderbird.chrome(SIGN_IN, login, LOCAL_FOLDER);
    await thunderbird.resize(...WINDOW_SIZE);
    return thunderbird;
  } catch (error) {
    await close();
    throw error;
  }
}

function controls(send: Awaited<ReturnType<typeof connectMarionette>>, output: () => string) {
  const chrome: Script = (body, ...args) =>
    send('WebDriver:ExecuteScript', {
      script: `return (async (args) => { ${PRELUDE} { ${body} } })([...arguments])`,
      args,
    });
  const panel = addOnPage(chrome, 'panel.html');
  const dashboard = addOnPage(chrome, 'dashboard.html');
  const closePopup = () =>
    chrome(`for (const window of Services.wm.getEnumerator(null))
    for (const { document } of [window, pane, pane.messageBrowser.contentWindow])
      for (const popup of document.querySelectorAll('panel')) if (popup.state !== 'closed') popup.hidePopup();`);

  async function messageLoaded() {
    const loaded = () => chrome('return Boolean(pane.messageBrowser.contentWindow.msgLoaded)');
    // On a busy machine Thunderbird can drop the loading of a message that has only just arrived.
    await waitFor(loaded, 10).catch(() =>
      chrome(`const row = pane.threadTree.selectedIndex;
        pane.threadTree.selectedIndex = -1;
        pane.threadTree.selectedIndex = row;`),
    );
    await waitFor(loaded);
  }

  return {
    chrome,
    messageLoaded,
    /** Docked, or in the popup while that is open. */
    panel,
    dashboard,
    closePopup,
    /** Everything that Thunderbird printed, the add-on's `console.log` included. */
    output,
    install: (path: string) => send('Addon:Install', { path, temporary: true }),

    /** The add-on's uncaught errors, and what any page gave to `console.error`. */
    errors: async () => [...(await chrome<string[]>(ERRORS)), ...(output().match(/^console\.error: ["(].*/gm) ?? [])],

    /** Goes to the mail tab and shows a folder, named as on the server. */
    async openFolder(name: string) {
      await closePopup();
      await waitFor(() =>
        chrome(
          `tabmail.switchToTab(0);
           if (pane.gFolder === folderNamed(args[0])) pane.gFolder.updateFolder(null);
           else pane.displayFolder(folderNamed(args[0]));`,
          name,
        ),
      );
    },

    /** Selects messages of the open folder by subject, waiting for one to arrive. Of several, the last to come is taken. */
    async select(...subjects: string[]) {
      await closePopup();
      await waitFor(() => chrome(`${SELECT} select(args);`, ...subjects));
    },

    /** Clicks a column's heading in the table view. */
    sortBy: (heading: string) =>
      chrome(
        `[...pane.threadTree.querySelectorAll('th button')].find((button) => button.checkVisibility() && button.innerText === args[0]).click()`,
        heading,
      ),
    /** In one step, since the rows shift under a selection while Thunderbird catches up with the server. */
    move: (subject: string, folder: string) =>
      waitFor(() =>
        chrome(
          `${SELECT}
           select([args[0]]);
           if (pane.gDBView.hdrForFirstSelectedMessage.mime2DecodedSubject !== args[0]) return false;
           pane.commandController.doCommand('cmd_moveMessage', folderNamed(args[1]));`,
          subject,
          folder,
        ),
      ),
    keepLocally: (raw: Buffer) =>
      chrome(
        'folderNamed(args[0]).QueryInterface(Ci.nsIMsgLocalMailFolder).addMessage(args[1])',
        LOCAL_FOLDER,
        raw.toString('latin1'),
      ).then(() => {}),
    /** A real key press on what has the focus. */
    press: (key: string) => chrome('press(args[0])', key),

    /** Clicks the add-on's button above the displayed message. */
    async openPopup() {
      await messageLoaded();
      await waitFor(() =>
        chrome(`const message = pane.messageBrowser.contentWindow;
          if (!message.gMessage || !message.msgLoaded) return false;
          const button = message.document.querySelector('[id^=junco][id$=messageDisplayAction-toolbarbutton]');
          button.dispatchEvent(new message.MouseEvent('mousedown', { bubbles: true }));
          button.click();`),
      );
      await panel.shows(/\S/);
      return panel;
    },

    /** Clicks the add-on's button in the spaces toolbar. */
    async openDashboard() {
      await closePopup();
      await waitFor(() => chrome(`window.document.querySelector('#spacesToolbar button[id^=junco]').click()`));
      await dashboard.shows(/\S/);
      return dashboard;
    },

    /** Has the background page do now what it does every minute. The panel must be open. */
    ringAlarm: () =>
      panel.run<void>(
        `const page = window.wrappedJSObject; page.messenger.alarms.create('test', page.JSON.parse('{"delayInMinutes":0}'))`,
      ),

    setTheme: (theme: 'light' | 'dark') =>
      chrome(
        `const { AddonManager } = ChromeUtils.importESModule('resource://gre/modules/AddonManager.sys.mjs');
         Services.prefs.setIntPref('ui.systemUsesDarkTheme', Number(args[0] === 'dark'));
         await (await AddonManager.getAddonByID('thunderbird-compact-' + args[0] + '@mozilla.org')).enable();`,
        theme,
      ),
    resize: (width: number, height: number) => send('WebDriver:SetWindowRect', { x: 0, y: 0, width, height }),
    /** The whole window as a PNG, without any popup. */
    async screenshot(path: string) {
      writeFileSync(path, await send<string>('WebDriver:TakeScreenshot', { full: false }), 'base64');
    },
  };
}

export type Thunderbird = Awaited<ReturnType<typeof startThunderbird>>;
