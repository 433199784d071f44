import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import type { SharedScene } from './shared-scene.ts';

/** Thunderbird announces each new message once, and says whether its filter judged it. */
const WATCH_FILTER = `
  window.judged = {};
  MailServices.mfn.addListener({
    msgsClassified(headers, junkProcessed) {
      for (const { mime2DecodedSubject } of headers) window.judged[mime2DecodedSubject] = junkProcessed;
    },
  }, MailServices.mfn.msgsClassified);`;

const MARK_AND_BANNER = `
  const { gMessage, gMessageNotificationBar } = pane.messageBrowser.contentWindow;
  const banner = gMessageNotificationBar.msgNotificationBar.getNotificationWithValue('junkContent');
  return [gMessage.mime2DecodedSubject, gMessage.getStringProperty('junkscore') === '100', Boolean(banner)];`;

export function testFilterPause(scene: SharedScene) {
  test('J wakes Thunderbird’s filter only in accounts that Junco does not filter', async () => {
    const { thunderbird, junco } = scene;
    async function isJudgedOnArrival(subject: string) {
      await scene.arrive(subject);
      const [judged] = await waitFor(async () => {
        await thunderbird.openFolder('INBOX');
        return thunderbird.chrome<[boolean] | false>(
          'return args[0] in window.judged && [window.judged[args[0]]]',
          subject,
        );
      });
      return judged;
    }
    async function setMode(mode: 'move' | 'watch') {
      await junco.run('account', 'set', 'Home', '--mode', mode);
      await thunderbird.ringAlarm();
      const paused = `return Services.prefs.getStringPref('extensions.junco.ownFilter.pausedIn')`;
      await waitFor(async () => expect(await thunderbird.chrome(paused)).toBe(mode === 'move' ? 'account1' : ''));
    }

    await thunderbird.chrome(WATCH_FILTER);
    const { subject, raw } = scene.write('spam', 'A prize to wake the filter');
    await thunderbird.keepLocally(raw);
    await scene.show(LOCAL_FOLDER, subject);
    await thunderbird.press('j');
    await waitFor(() => thunderbird.chrome('return MailServices.junk.userHasClassified'));
    expect(await isJudgedOnArrival('Soup rota')).toBe(false);

    onTestFinished(() => setMode('move'));
    await setMode('watch');
    expect(await isJudgedOnArrival('Gate rota')).toBe(true);
  });
}

/** Gives a message that Thunderbird's filter has marked, and a wait for the mark and its banner to go. */
async function markedMessage(scene: SharedScene, subject: string) {
  const { thunderbird } = scene;
  const { raw } = await scene.arrive(subject);
  await thunderbird.openFolder('INBOX');
  await thunderbird.select(subject);
  await thunderbird.messageLoaded();
  await thunderbird.chrome(
    `pane.gFolder.setJunkScoreForMessages([pane.gDBView.hdrForFirstSelectedMessage], 100, 'plugin', 99)`,
  );
  const marked = (is: boolean) =>
    waitFor(async () => expect(await thunderbird.chrome(MARK_AND_BANNER)).toEqual([subject, is, is]));
  await marked(true);
  return { subject, raw, losesMark: () => marked(false) };
}

export function testSpamMark(scene: SharedScene) {
  test('Not spam takes away Thunderbird’s spam mark and its banner', async () => {
    const { subject, losesMark } = await markedMessage(scene, 'Compost rota');
    const panel = await scene.show('INBOX', subject);
    await panel.read('heading', subject, 'true');
    await panel.click('button', 'Not spam');
    await losesMark();
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'ham', origin: 'button' });
  });
}

export function testSpamMarkTaughtElsewhere(scene: SharedScene) {
  test('mail that was taught as good elsewhere loses the filter’s mark when it is shown', async () => {
    const { subject, raw, losesMark } = await markedMessage(scene, 'Watering rota');
    await scene.show('INBOX', scene.mail.recent.ham[0]!.subject);
    await scene.junco.run('learn', 'ham', scene.junco.save([raw]));
    await scene.show('INBOX', subject);
    await losesMark();
  });
}
