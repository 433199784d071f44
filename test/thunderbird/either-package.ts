import { beforeAll, describe, expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import type { AddOnPage } from '../rigs/thunderbird-page.ts';
import type { SharedScene } from './shared-scene.ts';
import { testTeaching } from './teaching.ts';

const MARKUP = '<img src=x onerror=document.write(1)><marquee>Win</marquee> &amp; claim';

const scoreShown = async (panel: AddOnPage) => Number(/Spam score (\d+) of 100/.exec(await panel.text())?.[1]);

type Caught = Record<'toMove' | 'toReview', ReturnType<SharedScene['write']>>;

function testPanel(scene: SharedScene, caught: Caught) {
  async function open(folder: string, subject: string) {
    const panel = await scene.show(folder, subject);
    await panel.read('heading', subject, 'true');
    return panel;
  }

  test('selecting a message shows the score that junco check gives it', async () => {
    const [good] = scene.mail.recent.ham;
    const [doubtful] = scene.mail.recent.doubtful;
    const scores = new Set();
    for (const { subject, raw } of [good!, doubtful!]) {
      const score = await scene.scoreOf(raw);
      expect(await scoreShown(await open('INBOX', subject))).toBe(score);
      scores.add(score);
    }
    expect(scores.size).toBe(2);
  });

  test('the reasons quote the message, and disguised words get a caution in place of a tick', async () => {
    const { subject } = await scene.arrive('Yоur gаrden wаllet');
    const text = await (await open('INBOX', subject)).text();
    expect(text).toMatch(/Look twice[^]*look-alike letters[^]*Worded like good mail: “.*(gate|compost|committee)/);
    expect(text).not.toContain('Looks like good mail');
  });

  test('a message in a local folder is scored', async () => {
    const { subject, raw } = scene.write('spam', 'An old prize, kept on this computer');
    await scene.thunderbird.keepLocally(raw);
    expect(await scoreShown(await open(LOCAL_FOLDER, subject))).toBe(await scene.scoreOf(raw));
  });

  test('Spam moves the message to Junk and teaches it, and Undo takes back both', async () => {
    const { subject, raw } = await scene.arrive('Minutes of the spring meeting');
    const before = await scene.junco.lessons();
    const panel = await open('INBOX', subject);
    await panel.click('button', 'Spam');
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'spam', origin: 'button' });
    await scene.person.sees(raw, 'Junk');
    expect((await scene.junco.lessons()).spam).toBe(before.spam + 1);

    await (await open('Junk', subject)).click('button', 'Undo');
    await scene.person.sees(raw, 'INBOX');
    await waitFor(async () => expect((await scene.junco.lessons()).spam).toBe(before.spam));
    expect(await scene.person.foldersOf(raw)).toEqual(['INBOX']);
  });

  test('a move out of Junk in Thunderbird teaches ham', async () => {
    const { subject, raw } = caught.toMove;
    await scene.thunderbird.openFolder('Junk');
    await scene.thunderbird.move(subject, 'INBOX');
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'ham', origin: 'drag' });
    expect(await scene.person.foldersOf(raw)).toEqual(['INBOX']);
    await (await open('INBOX', subject)).shows('Learned as not spam from your drag');
  });

  test('a subject full of HTML stays text, in the panel, the review list and the history', async () => {
    const elementsFromMail = `return document.querySelectorAll('marquee, [onerror]').length`;
    const dashboard = await scene.thunderbird.openDashboard();
    for (const section of [/^Review/, /^History/]) {
      await dashboard.click('link', section);
      await dashboard.read('heading', section, 'true');
      await dashboard.shows(MARKUP);
      expect(await dashboard.run(elementsFromMail)).toBe(0);
    }
    expect(await (await open('Junk', MARKUP)).run(elementsFromMail)).toBe(0);
  });
}

function testDashboard(scene: SharedScene, caught: Caught) {
  test('the slider changes the agent’s caution', async () => {
    const caution = async () => (await scene.junco.json('config', 'get')).caution;
    const before = await caution();
    const dashboard = await scene.thunderbird.openDashboard();
    await dashboard.click('link', 'Tuning');
    await dashboard.focus('slider', 'Caution');
    await dashboard.press('ArrowRight');
    await waitFor(async () => (await caution()) > before);
    const risk = await dashboard.read('slider', 'Caution', 'element.ariaValueText');
    expect(risk).toBe(`Risk about 1 good message in ${Math.round(1 / (await caution())).toLocaleString('en')}`);
  });

  test('one key shows the text of an entry of the review list, and one settles it', async () => {
    const { subject, raw } = caught.toReview;
    const dashboard = await scene.thunderbird.openDashboard();
    await dashboard.click('link', /^Review/);
    await dashboard.focus('listitem', new RegExp(subject));
    await waitFor(
      async () => (await dashboard.read('listitem', new RegExp(subject), 'element.ariaCurrent')) === 'true',
    );
    await dashboard.press('r');
    await dashboard.shows('We meet at the gate on Saturday');
    await dashboard.press('n');
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'ham' });
    await scene.person.sees(raw, 'INBOX');
    expect(await dashboard.read('list', 'Review', 'element.innerText')).not.toContain(subject);
  });

  test('the address book feeds the whitelist until that is switched off, and collected addresses do not', async () => {
    await scene.thunderbird.chrome(
      `for (const [book, primaryEmail] of args) {
         const card = Cc['@mozilla.org/addressbook/cardproperty;1'].createInstance(Ci.nsIAbCard);
         MailServices.ab.getDirectory('jsaddrbook://' + book).addCard(Object.assign(card, { primaryEmail }));
       }`,
      ['history.sqlite', 'unsubscribe@lists.example'],
      ['abook.sqlite', 'bookings@plumber.example'],
    );
    const fromBooks = async () =>
      (await scene.junco.json('whitelist', 'list')).filter(
        ({ source }: { source: string }) => source === 'address-book',
      );
    await waitFor(async () => expect(await fromBooks()).toMatchObject([{ entry: 'bookings@plumber.example' }]));
    const dashboard = await scene.thunderbird.openDashboard();
    await dashboard.click('link', 'Senders');
    await dashboard.click('checkbox', /address books/);
    await waitFor(async () => expect(await fromBooks()).toEqual([]));
  });
}

function testLink(scene: SharedScene) {
  const showAny = () => scene.show('INBOX', scene.mail.recent.ham[1]!.subject);

  test('a pasted code pairs the add-on, and only once', async () => {
    const panel = await showAny();
    async function pairAfresh(code: string) {
      await panel.run(`await window.wrappedJSObject.messenger.storage.local.remove('pairing')`);
      await panel.paste('Pairing code', code);
      await panel.click('button', 'Pair');
    }
    const { code } = await scene.junco.json('pair');
    await pairAfresh(` ${code} `);
    await panel.shows('Spam score');

    await pairAfresh(code);
    expect(await panel.read('alert', undefined, 'element.innerText')).toContain('junco pair');
    expect(await panel.text()).not.toContain('Spam score');

    await pairAfresh((await scene.junco.json('pair')).code);
    await panel.shows('Spam score');
  });

  test('a stopped agent is reported plainly, and a shortcut’s lesson is kept until it runs again', async () => {
    const { subject, raw } = await scene.arrive('Seed swap in the village hall');
    await scene.show('INBOX', subject);
    await scene.agent.stop();
    await scene.shortcut('spam');
    const panel = await showAny();
    expect(await panel.shows('Junco is not running')).toContain('junco run');
    await panel.shows('Your choice for 1 message is kept');
    scene.agent = await scene.junco.start();
    expect(await panel.shows('Spam score')).not.toContain('not running');
    expect(await scene.lessonOn(subject)).toMatchObject({ label: 'spam', origin: 'button' });
    await scene.person.sees(raw, 'Junk');
  });
}

/** What holds in the full package and in the store's alike. */
export function testEitherPackage(scene: SharedScene) {
  const caught = {
    toMove: scene.write('spam', 'Claim your raffle prize'),
    toReview: scene.write('ham', 'The fence by the compost'),
    withMarkup: scene.write('spam', MARKUP),
  };
  // These must be caught before any test teaches Junco that such mail is good.
  beforeAll(async () => {
    const messages = [caught.toMove.raw, caught.withMarkup.raw];
    // Review lists no clear catch, but it does list good mail in Junk, and spam that was read before Junco saw it.
    await scene.person.deliver([caught.toReview.raw], 'Junk');
    await scene.person.deliver([scene.write('spam', MARKUP).raw], 'INBOX', { flags: ['\\Seen'] });
    await scene.person.deliver(messages);
    for (const raw of messages) await scene.person.sees(raw, 'Junk');
  });
  describe('the panel', () => testPanel(scene, caught));
  describe('the dashboard', () => testDashboard(scene, caught));
  describe('teaching', () => testTeaching(scene));
  describe('the link to the agent', () => testLink(scene));
}
