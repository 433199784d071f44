import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `probe` until it neither throws nor returns false, and gives its result. The limit only ends a hang. */
export async function waitFor<T>(probe: () => T | false | Promise<T | false>, seconds = 30): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 20; ; pause = Math.min(pause * 2, 400)) {
    try {
      const result = await probe();
      if (result === false) throw new Error(`Still false after ${seconds} seconds: ${probe.toString()}`);
      return result;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pause);
  }
}
