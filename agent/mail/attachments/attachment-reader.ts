import type { ChildProcess } from 'node:child_process';
import { JuncoError } from '../../../shared/errors.ts';
import { SECOND } from '../../../shared/time.ts';
import { builtFile } from '../../built-file.ts';
import { Queue } from '../../../shared/queue.ts';
import type { Message } from '../document.ts';
import { LIMITS } from '../limits.ts';

const IDLE = 5 * SECOND;

/** Reads attachments, a message at a time, in a process that starts on demand and ends when idle. */
export class AttachmentReader {
  private readonly queue = new Queue();
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(private readonly seconds: number = LIMITS.attachmentSeconds) {}

  /** Completes what `readMessage` made of `raw`. It fails only when the reader is closed. */
  async complete(quick: Message, raw: Uint8Array): Promise<Message> {
    const { hasUnreadAttachments, ...message } = quick;
    if (!hasUnreadAttachments) return quick;
    const result = await this.queue.run(() => this.ask(raw));
    if (this.closed) throw new JuncoError('Junco stopped while it was reading attachments; try again.');
    if (typeof result !== 'string') return result;
    return { ...message, omissions: [...message.omissions, `the attachments were skipped: ${result}`] };
  }

  close(): void {
    this.closed = true;
    this.end();
  }

  /** The message, or why there is none. */
  private async ask(raw: Uint8Array): Promise<Message | string> {
    const { fork } = await import('node:child_process');
    if (this.closed) return '';
    clearTimeout(this.idleTimer);
    if (!this.child?.connected) {
      // Detached, so that Ctrl-C does not look like a bad attachment. It ends when this process does.
      const options = { serialization: 'advanced', detached: process.platform !== 'win32' } as const;
      this.child = fork(builtFile('attachment-worker.js'), { ...options, execArgv: [], stdio: 'ignore' });
    }
    const { child } = this;
    let deadline: NodeJS.Timeout | undefined;
    const result = await new Promise<Message | string>((resolve) => {
      deadline = setTimeout(resolve, this.seconds * SECOND, `they took over ${this.seconds} seconds to read`);
      child.on('message', resolve);
      child.on('exit', () => resolve('they are damaged, or need too much memory'));
      child.on('error', () => resolve('their reader could not run'));
      // Copied, since sending a view would send the whole buffer behind it.
      child.send(new Uint8Array(raw.subarray(0, LIMITS.wholeBytes)), () => {});
    });
    clearTimeout(deadline);
    for (const event of ['message', 'exit', 'error']) child.removeAllListeners(event);
    if (typeof result === 'string') this.end();
    else this.idleTimer = setTimeout(() => this.end(), IDLE);
    return result;
  }

  private end(): void {
    clearTimeout(this.idleTimer);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
