import type { Imported } from '../../../shared/replies.ts';
import { counted } from '../../../shared/wording.ts';
import { ownerOf, senderStandings } from '../../learning/judge.ts';
import { withdrawLegitimate } from '../../learning/second-look.ts';
import { learnFromSent } from '../../learning/sent-mail.ts';
import { dateOf, teach } from '../../learning/teaching.ts';
import type { Message } from '../../mail/document.ts';
import { wasReallySent } from '../../policy/sent.ts';
import { decideTraining } from '../../policy/training.ts';
import { closeImport, countImported, importEntry, importedLessons } from '../../store/imports.ts';
import type { Context } from '../context.ts';
import { readAndStore } from './messages.ts';
import type { Operation } from './operation.ts';

type Take = (message: Message) => Exclude<keyof Imported, 'unreadable'>;

function takingSent(context: Context, importId: number): Take {
  const { ownAddresses } = ownerOf(context);
  return ({ envelope }) => {
    if (!wasReallySent({ envelope, seenReceived: false }, ownAddresses)) return 'doubted';
    learnFromSent(context.senders, envelope, importId);
    return 'taken';
  };
}

function takingReceived(context: Context, importId: number, inJunk: boolean): Take {
  const { tracks, history } = context;
  const owner = ownerOf(context);
  const standingOf = senderStandings(context);
  return (message) => {
    const { identity, envelope } = message;
    const isOwn = envelope.messageId !== null && owner.hasSent(envelope.messageId);
    const outcome = decideTraining({
      inJunk,
      belongsElsewhere: !inJunk && (isOwn || tracks.of(identity).some(({ side }) => side === 'junk')),
      movedByJunco: inJunk && history.movedFrom(identity) !== null,
      senderTrusted: inJunk && standingOf(envelope) !== 'stranger',
    });
    if (outcome === 'review') return 'doubted';
    if (outcome === 'nothing') return 'known';
    const teaching = { label: outcome, origin: 'import', account: null, date: dateOf(message), why: '' } as const;
    return teach(context, message, owner, { ...teaching, importId }) ? 'taken' : 'known';
  };
}

export const importMail: Operation<'importMail'> = async ({ batch, filedAs, messages }, context, sessions) => {
  const counts = { taken: 0, known: 0, doubted: 0 };
  const unreadable = await readAndStore(messages, context, sessions, { attachments: false }, (some) => {
    const id = importEntry(context, batch);
    const take = filedAs === 'sent' ? takingSent(context, id) : takingReceived(context, id, filedAs === 'junk');
    for (const message of some) counts[take(message)]++;
  });
  return { ...counts, unreadable };
};

export const importEnd: Operation<'importEnd'> = async ({ batch }, context) => {
  const { keeper, lessons, ledger } = context;
  const id = importEntry(context, batch);
  await keeper.rebuild();
  const model = await keeper.current();
  const newSpam = new Set(importedLessons(context, id, 'spam'));
  // An import that is run again adds only what the first run dropped, so the share is one of all imported spam.
  const { length: legitimate } = ledger.transaction(() =>
    withdrawLegitimate(lessons, model, importedLessons(context, null, 'spam'), (identity) => newSpam.has(identity)),
  );
  if (legitimate > 0) await keeper.rebuild();
  const [ham, spam] = [importedLessons(context, id, 'ham').length, newSpam.size - legitimate];
  const allowed = countImported(context, id, 'senders');
  const added =
    ham + spam + allowed + countImported(context, id, 'sentIds') + countImported(context, id, 'ownAddresses');
  const summary = `Imported ${counted(ham, 'good message')}, ${counted(spam, 'spam', 'spam')} and ${counted(allowed, 'address', 'addresses')} that you wrote to.`;
  closeImport(context, id, added > 0 ? summary : null);
  return { ham, spam, allowed, legitimate, undoId: added > 0 ? id : null };
};
