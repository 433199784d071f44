import { execFileSync } from 'node:child_process';

/** One line of the speed benchmark's table. */
export interface Row {
  what: string;
  measured: string;
  target?: string;
}

/** The seconds that `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** Messages a second. A shell starts the processes, since Node takes longer to start one than a small filter runs. */
export async function rateWithProcessEach(command: string[], paths: string[]): Promise<number> {
  const loop = 'while read -r path; do "$@" < "$path" > /dev/null 2>&1; done; true';
  const input = `${paths.join('\n')}\n`;
  return paths.length / (await timed(() => execFileSync('sh', ['-c', loop, 'sh', ...command], { input })));
}
