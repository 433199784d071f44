import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function fail(sentence) {
  console.error(sentence);
  process.exit(1);
}

/** Runs a program in the project's folder, on this terminal, and ends this script if it fails. */
export async function run(program, args, options = {}) {
  const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options });

  // The program gets to shut down in good order, and this script outlives it.
  const signals = ['SIGINT', 'SIGTERM'];
  const forward = (signal) => child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  const [code] = await once(child, 'exit').catch((error) =>
    fail(`Could not run ${program} (${error.code}); install it and try again.`),
  );
  for (const signal of signals) process.off(signal, forward);
  if (code !== 0) process.exit(code ?? 1);
}
