import type { Action } from '../lib/deeds.ts';
import { keyOf, type Reference } from '../lib/references.ts';

// What the person did while the agent was stopped, oldest first.

export interface Kept {
  id: string;
  action: Action;
  messages: Reference[];
}

const OPPOSITE: Record<Action, Action> = { spam: 'ham', ham: 'spam', allow: 'block', block: 'allow' };

export const keptActions = async (): Promise<Kept[]> => (await messenger.storage.local.get({ kept: [] })).kept;

const store = (kept: Kept[]): Promise<void> =>
  messenger.storage.local.set({ kept: kept.filter(({ messages }) => messages.length > 0) });

export async function keep(action: Action, messages: Reference[]): Promise<string> {
  const id = crypto.randomUUID();
  await store([...(await keptActions()), { id, action, messages }]);
  return id;
}

/** Says whether it was still waiting. */
export async function dropKept(id: string): Promise<boolean> {
  const kept = await keptActions();
  await store(kept.filter((each) => each.id !== id));
  return kept.some((each) => each.id === id);
}

/** Drops what was kept for these messages and is contradicted by `action`. */
export async function overruleKept(action: Action, messages: Reference[]): Promise<void> {
  const keys = new Set(messages.map(keyOf));
  const isOverruled = (kept: Kept, message: Reference): boolean =>
    kept.action === OPPOSITE[action] && keys.has(keyOf(message));
  const kept = await keptActions();
  if (kept.length === 0) return;
  await store(kept.map((each) => ({ ...each, messages: each.messages.filter((one) => !isOverruled(each, one)) })));
}
