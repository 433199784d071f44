import type { ListChange } from '../../shared/replies.ts';
import type { Label } from '../../shared/verdict.ts';

// The background page does the work, since a popup can close at any moment. It leaves each receipt in storage.

/** What the person can say about messages. */
export type Action = Label | 'allow' | 'block';

export type Undo =
  { kind: 'history'; ids: number[] } | { kind: 'lists'; changes: ListChange[] } | { kind: 'kept'; id: string };

export type Deed =
  | { kind: 'act'; action: Action; messageIds: number[] }
  | { kind: 'undo'; what: Undo; about?: string }
  /** The agent answers again, so what was kept for it can be done. */
  | { kind: 'resume' };

export interface Receipt {
  tone?: Label | 'unsure';
  title: string;
  /** A subject or an address. */
  about?: string;
  scores?: { before: number; after: number };
  note?: string;
  undo?: Undo;
  /** The messages that were moved, which makes Thunderbird select another. */
  movedIds?: number[];
}

export type DatedReceipt = Receipt & { at: number };

/** Resolves once the deed is done or has failed. Its receipt says which. */
export const requestDeed = (deed: Deed): Promise<void> => messenger.runtime.sendMessage({ deed });

export function onDeedRequested(handle: (deed: Deed) => Promise<void>): void {
  messenger.runtime.onMessage.addListener(({ deed }: { deed?: Deed }) => deed && handle(deed));
}

export function postReceipt(receipt: Receipt): Promise<void> {
  return messenger.storage.session.set({ receipt: { ...receipt, at: Date.now() } });
}

export const withdrawReceipt = (): Promise<void> => messenger.storage.session.remove('receipt');
