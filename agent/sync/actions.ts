import { UNSURE_KEYWORD } from '../../shared/verdict.ts';
import type { Assessment, Judge } from '../learning/judge.ts';
import { about, teach, undoLesson } from '../learning/teaching.ts';
import type { Action } from '../policy/arrival.ts';
import type { Move } from '../store/moves.ts';
import type { StoredFolder } from '../store/places.ts';
import type { Stores } from '../store/stores.ts';
import type { Mailbox } from './mailbox.ts';
import { noteCopies } from './mirrors.ts';
import { planMove, planSpamMove } from './move-plans.ts';
import { noteSpared, sendMoves, tagRescued } from './moves.ts';

const RIVAL_WARNING =
  "Another filter sent rescued mail straight back to Junk; turn off your mail client's own junk filter for this account.";

export interface Subject {
  uid: number;
  identity: string;
  date: number;
  /** Null if the message was not read. */
  assessment: Assessment | null;
  maybeRescued: boolean;
}

/** Does what the policy has decided for mail in one folder: first in the ledger, and then on the server. */
export class Actions {
  private readonly moves: Move[] = [];
  private readonly unsure: number[] = [];
  private readonly rescued: { uid: number; stale: string[] }[] = [];

  constructor(
    private readonly mailbox: Mailbox,
    private readonly stores: Stores,
    private readonly judge: Judge,
    private readonly folder: StoredFolder,
    /** Mail that was waiting when Junco connected shows that no other agent is at work. */
    private readonly catchingUp: boolean,
  ) {}

  /** Call inside a transaction. */
  record(mail: Subject, actions: Action[]): void {
    for (const action of actions) this.recordOne(mail, action);
  }

  async carryOut(): Promise<void> {
    const { mailbox, folder } = this;
    await sendMoves(mailbox, this.stores, this.moves);
    await mailbox.editKeywords(folder, this.unsure, 'add', [UNSURE_KEYWORD]);
    await tagRescued(mailbox, folder, this.rescued);
  }

  private recordOne(mail: Subject, action: Action): void {
    const { mailbox, stores, folder } = this;
    const { tracks, places, accounts, history, deferred } = stores;
    const { name: account } = mailbox;
    const { uid, identity, assessment, maybeRescued } = mail;
    switch (action.kind) {
      case 'track':
        return tracks.put(identity, account, action.track);
      case 'review':
        if (action.doubt === 'moved' && assessment?.blockedBy) return;
        return tracks.setDoubt(identity, account, action.doubt);
      case 'spare':
        return noteSpared(stores, identity, account, action.protection);
      case 'defer':
        return deferred.add(account, { identity, freshIn: action.fresh ? folder.path : null, maybeRescued });
      case 'mark-rescued':
        places.update(folder.id, { copies: 0 });
        return tracks.mark(identity, 'rescued');
      case 'await-rescue':
        return places.awaitRescue(folder.id, uid, Date.now());
      case 'note-copy':
        return noteCopies(stores, folder.id, (before) => before + 1);
      case 'stand-by':
        return accounts.update(account, { standingBy: true });
      case 'tag-unsure':
        return void this.unsure.push(uid);
      case 'tag-rescued':
        return void this.rescued.push({ uid, stale: action.stale });
      case 'move':
        return this.planToJunk(mail);
      case 'move-back':
        return this.planToInbox(mail);
      case 'teach':
        return this.teach(mail, action);
      case 'undo': {
        const entry = history.find(action.historyId);
        return entry && undoLesson(stores, entry);
      }
      case 'warn-of-rival':
        history.add(
          { kind: 'warning', account, ...(assessment && about(assessment.message)), why: RIVAL_WARNING },
          Date.now(),
        );
    }
  }

  private teach({ assessment, date }: Subject, { label, actor }: Extract<Action, { kind: 'teach' }>): void {
    if (!assessment) return;
    const { path, account } = this.folder;
    const junked = actor === 'person' ? `You moved it to ${path}.` : `It was moved to ${path} unread.`;
    const why = label === 'spam' ? junked : `You moved it from Junk to ${path}.`;
    const { message } = assessment;
    const isSenderListed = this.judge.isSenderListed(message.envelope.sender);
    teach(this.stores, message, this.judge.owner, { label, origin: 'drag', actor, account, date, why, isSenderListed });
  }

  private planToJunk({ uid, assessment }: Subject): void {
    if (!assessment) return;
    const { mailbox, stores } = this;
    const move = planSpamMove(mailbox, stores, this.folder, uid, this.judge.explain(assessment, ''));
    if (mailbox.stance.standingBy && !this.catchingUp) mailbox.turns.giveWay(stores.moves, [move]);
    else this.moves.push(move);
  }

  private planToInbox({ uid, identity, assessment }: Subject): void {
    const { mailbox, folder } = this;
    const { inbox, name: account } = mailbox;
    if (!inbox || !assessment) return;
    const why = 'Your provider junked it, and its sender is allowed.';
    const where = { account, from: folder.path, to: inbox.path };
    const entry = { kind: 'move', ...about(assessment.message), ...where, label: 'ham', why } as const;
    this.moves.push(
      planMove(this.stores, inbox, { folderId: folder.id, uid, identity, by: 'server', automatic: false, entry }),
    );
  }
}
