import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImapFlow } from 'imapflow';
import { startDovecot } from '../dovecot.ts';
import { openMailClient } from '../../../scripts/rigs/mail-client.ts';
import { message } from '../messages.ts';
import type { Setup } from './life.ts';
import { FOLDERS, type Place, type Stage } from './stage.ts';

const byUid = { uid: true };

/** Dovecot always keeps keywords, numbers in order and moves atomically, and its clock cannot be moved. */
export const forDovecot = (setup: Setup): Setup => ({
  ...setup,
  keywords: true,
  skipsUids: false,
  move: setup.move === 'missing' ? 'missing' : 'atomic',
});

export async function dovecotStage({ move, within, allMail }: Setup): Promise<Stage> {
  const dovecot = await startDovecot({
    mailboxes: FOLDERS,
    inboxView: allMail,
    capabilities: `IMAP4rev1 IDLE NAMESPACE SPECIAL-USE ESEARCH UIDPLUS ${move === 'missing' ? '' : 'MOVE'} ${within ? 'WITHIN' : ''}`,
  });
  if (allMail) {
    const view = join(dovecot.folder, 'views', 'Everything');
    mkdirSync(view);
    writeFileSync(join(view, 'dovecot-virtual'), '*\n  all\n');
  }
  const [login] = dovecot.logins;
  const person = openMailClient(login);
  const folders = new Set(['INBOX', ...Object.keys(FOLDERS)]);
  const now = () => Math.round(performance.timeOrigin + performance.now());
  async function actOn({ folder, uid }: Place, act: (client: ImapFlow, uid: string) => Promise<unknown>) {
    const client = await person.connected();
    await client.mailboxOpen(folder);
    if (!(await act(client, String(uid)))) throw new Error(`Dovecot refused to change ${uid} in ${folder}.`);
  }

  const stage: Stage = {
    login,
    now,
    skipTime() {},
    async contents() {
      const held = [];
      for (const folder of folders) held.push(...(await person.list(folder)).map((mail) => ({ folder, ...mail })));
      return held;
    },
    junkUidNext: async () => (await (await person.connected()).mailboxOpen('Junk')).uidNext,
    append: (folder, raw, flags) => person.deliver([raw], folder, { flags, date: new Date(now()) }),
    copy: (place, to) => actOn(place, (client, uid) => client.messageCopy(uid, to, byUid)),
    move: (place, to) => actOn(place, (client, uid) => client.messageMove(uid, to, byUid)),
    flag: (place, flag) => actOn(place, (client, uid) => client.messageFlagsAdd(uid, [flag], byUid)),
    expunge: (place) => actOn(place, (client, uid) => client.messageDelete(uid, byUid)),
    async rename(folder, to) {
      await (await person.connected()).mailboxRename(folder, to);
      folders.add(to).delete(folder);
    },
    async skipJunkUids(count) {
      for (let skipped = 0; skipped < count; skipped++) {
        const uid = await stage.junkUidNext();
        await stage.append('Junk', message({}), []);
        await stage.expunge({ folder: 'Junk', uid });
      }
    },
    async close() {
      person.close();
      await dovecot.close();
    },
  };
  return stage;
}
