const BEGINNING = Date.UTC(2026, 5, 1, 9);

/** Stops this process's clock, so that only `advance` moves it. Timers are left alone. */
export function simulateClock() {
  const realDate = Date;
  let time = BEGINNING;
  const now = () => time;
  globalThis.Date = new Proxy(realDate, {
    construct: (target, values, newTarget) => Reflect.construct(target, values.length > 0 ? values : [time], newTarget),
    get: (target, name) => (name === 'now' ? now : Reflect.get(target, name)),
  });
  return {
    advance: (ms: number) => void (time += ms),
    restore: () => void (globalThis.Date = realDate),
  };
}
