import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { WINDOW_SIZE } from '../rigs/thunderbird.ts';
import type { SharedScene } from './shared-scene.ts';

const MAIL_TAB = `
  const toolbar = pane.messageBrowser.contentDocument.getElementById('header-view-toolbar');
  const button = toolbar.querySelector('#hdrForwardButton');
  const name = pane.document.getElementById('threadPaneFolderName');
  return {
    width: window.outerWidth,
    rowsOfButtons: Math.round(toolbar.clientHeight / button.clientHeight),
    folderNameIsCut: name.scrollWidth > name.clientWidth,
    hasPanel: window.document.getElementById('junco-dock').checkVisibility(),
  };`;

const OWN_WINDOW = `const own = Services.wm.getMostRecentWindow('mail:messageWindow');`;

export function testLayout(scene: SharedScene) {
  test('at 1366 by 768 the panel leaves the list its heading, and the message one row of buttons', async () => {
    const { thunderbird } = scene;
    onTestFinished(async () => {
      await thunderbird.resize(...WINDOW_SIZE);
    });
    await thunderbird.resize(1366, 768);
    await scene.show('INBOX', scene.mail.recent.ham[0]!.subject);
    const expected = { width: 1366, rowsOfButtons: 1, folderNameIsCut: false, hasPanel: true };
    await waitFor(async () => expect(await thunderbird.chrome(MAIL_TAB)).toEqual(expected));
  });

  test('in a window of its own, the message has all the width that the panel leaves', async () => {
    const { thunderbird } = scene;
    const { subject } = scene.mail.recent.ham[1]!;
    await scene.show('INBOX', subject);
    await thunderbird.chrome(
      'window.MsgOpenNewWindowForMessage(pane.gDBView.hdrForFirstSelectedMessage, pane.gViewWrapper)',
    );
    onTestFinished(() => thunderbird.chrome<void>(`${OWN_WINDOW} own.close()`));
    await waitFor(async () => {
      const [whole, message, panel] = await thunderbird.chrome<[number, number, number]>(`${OWN_WINDOW}
        const widthOf = (id) => own.document.getElementById(id).getBoundingClientRect().width;
        return [own.innerWidth, widthOf('messageBrowser'), widthOf('junco-dock')];`);
      expect(message + panel).toBeCloseTo(whole, 0);
      expect(panel).toBeGreaterThanOrEqual(240);
      expect(message).toBeGreaterThan(2 * panel);
    });
    await thunderbird.panel.shows(subject);
  });
}
