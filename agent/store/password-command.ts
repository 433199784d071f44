import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { JuncoError } from '../../shared/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { codeOf } from './json-file.ts';

export type PasswordCommand = [program: string, ...args: string[]];

const DEADLINE = 30 * SECOND;
const MOST_BYTES = 64 * 1024;

export class PasswordCommandFailed extends JuncoError {}

/** Splits at spaces outside quotes. A backslash is an ordinary character, as in a Windows path. */
export function parsePasswordCommand(line: string): PasswordCommand {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  const bare = line.replace(quoted, '_');
  if (/["']/.test(bare)) throw new JuncoError('The password command has a quote that is never closed.');
  const special = /[|&;<>$`]|(?<=^|\s)~/.exec(bare)?.[0];
  if (special) {
    throw new JuncoError(
      `The password command is run without a shell, so "${special}" would not work; write paths in full, or name a script.`,
    );
  }
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  const [program, ...args] = words.map((word) => word.replace(quoted, '$1$2'));
  if (!program) throw new JuncoError('The password command is empty; give one such as "pass show mail".');
  return [program, ...args];
}

/** Gives the first line that it prints. Its output and arguments may hold the password, so no error quotes them. */
export function runPasswordCommand([program, ...args]: PasswordCommand, deadline = DEADLINE): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: homedir(), stdio: ['ignore', 'pipe', 'ignore'], windowsHide: true });
    const chunks: Buffer[] = [];
    let bytes = 0;
    const timer = setTimeout(() => fail(`did not finish within ${deadline / SECOND} seconds`), deadline);
    function fail(what: string, remedy = 'run it yourself to see why'): void {
      clearTimeout(timer);
      child.kill('SIGKILL');
      child.stdout.destroy();
      reject(new PasswordCommandFailed(`The password command ${program} ${what}; ${remedy}.`));
    }
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MOST_BYTES) fail('printed far more than a password');
    });
    child.on('error', (error) =>
      fail(`cannot be started (${codeOf(error)})`, 'give the full path of a program that you may run'),
    );
    child.on('close', (code, signal) => {
      if (code !== 0) return fail(`ended with ${signal ?? `status ${code}`}`);
      const [password] = new TextDecoder().decode(Buffer.concat(chunks)).split(/\r?\n/);
      if (!password) return fail('printed no password on its first line');
      clearTimeout(timer);
      resolve(password);
    });
  });
}
