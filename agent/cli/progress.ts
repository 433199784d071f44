import type { Call, Status } from '../../shared/replies.ts';
import { note } from './output.ts';

const BAR_WIDTH = 24;
const POLL_MS = 250;
const TERMINAL_MS = 100;
const PLAIN_LINE_MS = 2000;

/** One line on stderr that is written over in a terminal, and elsewhere repeated now and then. */
export class ProgressLine {
  private shownAt = performance.now();
  private shown = 0;

  /** `describe` is called only when the line is due and `done` has changed. */
  show(describe: () => string, done: number): void {
    const { stderr } = process;
    const now = performance.now();
    if (done === this.shown || now - this.shownAt < (stderr.isTTY ? TERMINAL_MS : PLAIN_LINE_MS)) return;
    [this.shownAt, this.shown] = [now, done];
    if (!stderr.isTTY) return note(describe());
    stderr.write(`\r${describe()}`);
    stderr.clearLine(1);
  }

  showShare(verb: string, done: number, total: number): void {
    const bar = '█'.repeat(Math.round(BAR_WIDTH * Math.min(1, done / total))).padEnd(BAR_WIDTH, '░');
    this.show(
      () => (process.stderr.isTTY ? `${bar} ${done} of ${total}` : `${verb} ${done} of ${total} messages`),
      done,
    );
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}

/** Runs an account's first training, and shows how far it is. */
export async function trainWithProgress(call: Call, name: string): Promise<Status> {
  const line = new ProgressLine();
  let finished = false;
  let polling = false;

  function show({ accounts }: Status): void {
    const training = accounts.find((account) => account.name === name)?.training;
    if (!finished && training && training.total > 0) line.showShare('Read', training.done, training.total);
  }

  function poll(): void {
    if (polling) return;
    polling = true;
    // If the agent is gone, the training call says so.
    void call('status', {})
      .then(show, () => {})
      .finally(() => (polling = false));
  }

  const timer = setInterval(poll, POLL_MS);
  try {
    return await call('accountTrain', { name });
  } finally {
    finished = true;
    clearInterval(timer);
    line.clear();
  }
}
