import type { Event } from './life.ts';
import { type Copy, isRead, isValued, type Mailbox } from './mailbox.ts';

// What the person, the provider and the rival filter do. An act that has no message to apply to is skipped.

export type Act = Exclude<Event, { type: 'wait' | 'setClock' | 'power' | 'runOnce' | 'crash' | 'markMeanwhile' }>;

const isUnreadInInbox = (copy: Copy) => copy.folder === 'INBOX' && !isRead(copy) && !isValued(copy);
/** Nobody goes through Backup, or refiles what they wrote. */
const isAtHand = ({ folder, letter }: Copy) =>
  folder !== 'Backup' && letter.kind !== 'sent' && letter.kind !== 'forged';

export async function perform(act: Act, mailbox: Mailbox): Promise<unknown> {
  const { stage } = mailbox;
  const named = (folder: string) => (folder === 'Projects' ? mailbox.projects : folder);
  async function withOne(fits: (copy: Copy) => boolean, work: (copy: Copy) => Promise<unknown>) {
    const copies = (await mailbox.live()).filter((copy) => isAtHand(copy) && fits(copy));
    const copy = copies[('which' in act ? act.which : 0) % copies.length];
    if (copy) await work(copy);
  }
  const outside = (folder: string) => (copy: Copy) => copy.folder !== named(folder);
  const inside = (folder: string) => (copy: Copy) => copy.folder === folder;

  switch (act.type) {
    case 'deliver':
      return mailbox.add(act.kind, act.to, act.keywords);
    case 'junkLate':
      return withOne(isUnreadInInbox, (copy) => mailbox.move(copy, 'Junk', { junking: 'junked late' }));
    case 'rival':
      return withOne(isUnreadInInbox, async (copy) => {
        await mailbox.flag(copy, 'Junk');
        // Beside $NotJunk its keyword means nothing (RFC 9051), which leaves a move like the provider's.
        const junking = copy.flags.includes('$NotJunk') ? 'junked late' : 'junked by the rival';
        await mailbox.move(copy, 'Junk', { junking });
      });
    case 'skipUids':
      return stage.skipJunkUids(act.count);
    case 'forgeSent':
      return mailbox.add('forged', 'Sent');
    case 'mark':
      return withOne(outside('Sent'), async (copy) => {
        await mailbox.flag(copy, act.flag);
        if (act.flag === '\\Answered') await mailbox.add('sent', 'Sent', ['\\Seen'], copy.letter.sender);
      });
    case 'drag':
      return withOne(outside(act.to), (copy) => mailbox.move(copy, named(act.to), act));
    case 'rescue':
      return withOne(inside('Junk'), (copy) => mailbox.move(copy, named(act.to), act));
    case 'rescueAtOnce':
      await mailbox.add('misjudged', 'Junk');
      return withOne(inside('Junk'), (copy) => mailbox.move(copy, 'INBOX', act));
    case 'copy':
      return withOne(outside(act.to), (copy) => mailbox.copy(copy, named(act.to)));
    case 'discard':
      return withOne(inside(act.from), (copy) =>
        act.forGood || act.from === 'Trash' ? mailbox.expunge(copy) : mailbox.move(copy, 'Trash'),
      );
    case 'misfile':
      await mailbox.add(act.kind, 'INBOX', ['\\Seen']);
      return withOne(inside('INBOX'), (copy) => mailbox.move(copy, 'Sent'));
    case 'send':
      return mailbox.add('sent', 'Sent', ['\\Seen']);
    case 'rename': {
      const before = mailbox.projects;
      mailbox.projects = `${before}s`;
      return stage.rename(before, mailbox.projects);
    }
  }
}
