import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import type { SharedScene } from './shared-scene.ts';

/** Each way of teaching, with its receipt and its Undo. */
export function testTeaching(scene: SharedScene) {
  function inPackage(edition: string, name: string, run: () => Promise<void>) {
    if (scene.edition === edition) test(name, run);
  }

  async function undoFromReceipt(title: string, about: string) {
    const { panel } = scene.thunderbird;
    await waitFor(() =>
      panel.run(
        `const receipt = document.querySelector('.receipt-bar');
         if (document.querySelector('main[aria-busy=true]') || !args.every((text) => receipt?.innerText.includes(text)))
           throw new Error('The receipt says: ' + receipt?.innerText + JSON.stringify(await window.wrappedJSObject.messenger.storage.session.get()));
         receipt.querySelector('.undo').click();`,
        title,
        about,
      ),
    );
    await panel.shows('Undone');
  }

  const seen = (subject: string) =>
    waitFor(async () => expect(JSON.stringify(await scene.junco.json('why', subject))).toContain(subject));

  async function arriveSeen(subject: string) {
    const mail = await scene.arrive(subject);
    await seen(subject);
    return mail;
  }

  async function expectNoLessonOn(subject: string) {
    // Once the agent has seen later mail, it has seen the move back.
    await arriveSeen(`Notice ${randomUUID()}`);
    const lessons = (await scene.junco.history()).filter(
      (entry) => entry.kind === 'lesson' && entry.subject === subject,
    );
    expect(lessons).toMatchObject([{ undoneAt: expect.any(Number) }]);
  }

  inPackage('full', 'J moves the message as Spam does, and its receipt undoes that', async () => {
    const { subject, raw } = await scene.arrive('Rota for the watering cans');
    await scene.show('INBOX', subject);
    await scene.thunderbird.press('j');
    await scene.person.sees(raw, 'Junk');
    await undoFromReceipt('Learned as spam, and moved', subject);
    await scene.person.sees(raw, 'INBOX');
  });

  inPackage('full', 'Shift+J in Junk, where Thunderbird moves the message itself, can be undone', async () => {
    const { subject, raw } = scene.write('spam', 'A bonus for the lucky winner');
    await scene.person.deliver([raw], 'Junk');
    await seen(subject);
    const panel = await scene.show('Junk', subject);
    await panel.read('heading', subject, 'true');
    await scene.thunderbird.press('J');
    await scene.person.sees(raw, 'INBOX');
    await undoFromReceipt('Learned as not spam, and moved', subject);
    await scene.person.sees(raw, 'Junk');
    await expectNoLessonOn(subject);
  });

  inPackage('full', 'a drag gives a receipt, whose Undo brings the message back and teaches nothing', async () => {
    const { subject, raw } = await arriveSeen('Keys to the tool shed');
    // Unread, it would pass for the work of Thunderbird's own filter if that had marked it.
    await scene.person.flag(raw, 'INBOX', '\\Seen');
    await scene.show('INBOX', subject);
    await scene.thunderbird.move(subject, 'Junk');
    await undoFromReceipt('Learned as spam, and moved', subject);
    await scene.person.sees(raw, 'INBOX');
    await expectNoLessonOn(subject);
  });

  inPackage('full', 'Undo takes back a move between local folders', async () => {
    const { thunderbird } = scene;
    const { subject, raw } = scene.write('ham', 'An old map of the plots');
    await thunderbird.chrome(`MailServices.accounts.localFoldersServer.rootFolder.createSubfolder('Unwanted', null);
      folderNamed('Unwanted').setFlag(Ci.nsMsgFolderFlags.Junk);`);
    const held = () => thunderbird.chrome(`return folderNamed('Unwanted').getTotalMessages(false)`);
    await thunderbird.keepLocally(raw);
    await scene.show(LOCAL_FOLDER, subject);
    await scene.shortcut('spam');
    await waitFor(async () => (await held()) === 1);
    await undoFromReceipt('Learned as spam, and moved', subject);
    expect(await held()).toBe(0);
    await thunderbird.select(subject);
  });

  inPackage('full', 'Block sender blocks, Undo lifts it, and the receipt goes when the person moves on', async () => {
    const { subject } = await scene.arrive('Bulk order of netting');
    const blocked = async () => JSON.stringify(await scene.junco.json('block', 'list'));
    const panel = await scene.show('INBOX', subject);
    await panel.read('heading', subject, 'true');
    await panel.click('button', 'Block sender');
    await panel.shows('Sender is blocked');
    expect(await blocked()).toContain('@allotments.example');
    await undoFromReceipt('Sender is blocked', '@allotments.example');
    expect(await blocked()).not.toContain('@allotments.example');
    await scene.show('INBOX', scene.mail.recent.ham[0]!.subject);
    await waitFor(async () => expect(await panel.text()).not.toContain('Undone'));
  });

  inPackage('store', 'teaching goes on when the popup closes at once', async () => {
    const { subject, raw } = await scene.arrive('Hedge trimming day');
    const panel = await scene.show('INBOX', subject);
    await panel.read('heading', subject, 'true');
    await panel.run(`document.querySelector('.actions .spam').click(); window.wrappedJSObject.close()`).catch(() => {});
    await scene.person.sees(raw, 'Junk');
    await scene.show('Junk', subject);
    await undoFromReceipt('Learned as spam, and moved', subject);
    await scene.person.sees(raw, 'INBOX');
  });
}
