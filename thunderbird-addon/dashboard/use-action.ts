import { useRef, useState } from 'preact/hooks';
import { JuncoError } from '../../shared/errors.ts';
import { announceChange } from '../lib/changes.ts';
import { undoWithMoves } from '../lib/client-moves.ts';
import { t } from '../lib/i18n.ts';

export interface Action {
  /** The work returns a sentence that says what it did. Work runs in the order given, however fast it comes. */
  run: (work: () => Promise<string>) => void;
  busy: boolean;
  done: string;
  error: string;
}

export function useAction(): Action {
  const queue = useRef(Promise.resolve());
  const [pending, setPending] = useState(0);
  const [outcome, setOutcome] = useState({ done: '', error: '' });
  const perform = async (work: () => Promise<string>): Promise<void> => {
    try {
      const done = await work();
      setOutcome((last) => ({ ...last, done }));
    } catch (error) {
      setOutcome({ done: '', error: error instanceof JuncoError ? error.message : t('dashFailed', String(error)) });
    }
    setPending((count) => count - 1);
    announceChange();
  };
  const run = (work: () => Promise<string>): void => {
    setPending((count) => count + 1);
    setOutcome({ done: '', error: '' });
    queue.current = queue.current.then(() => perform(work));
  };
  return { run, busy: pending > 0, ...outcome };
}

/** The agent reports an entry that it could not undo in its reply; here that is an error like any other. */
export async function undoEntries(ids: number[]): Promise<void> {
  const { problem } = await undoWithMoves(ids);
  if (problem) throw new JuncoError(problem);
}
