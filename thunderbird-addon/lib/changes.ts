import { inThunderbird } from './host.ts';

const CHANGED = 'junco-changed';
const local = new Set<() => void>();

/** Tells every page of the add-on, this one included, that what the agent would answer has changed. */
export function announceChange(): void {
  for (const listener of local) listener();
  // It fails when no other page is open.
  if (inThunderbird) messenger.runtime.sendMessage(CHANGED).catch(() => {});
}

export function onChange(listener: () => void): () => void {
  const hear = (message: unknown): undefined => {
    if (message === CHANGED) listener();
  };
  local.add(listener);
  if (inThunderbird) messenger.runtime.onMessage.addListener(hear);
  return () => {
    local.delete(listener);
    if (inThunderbird) messenger.runtime.onMessage.removeListener(hear);
  };
}
