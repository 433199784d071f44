import { useLayoutEffect, useState } from 'preact/hooks';

/** Follows a value that the background page keeps. */
export function useStored<Value>(area: 'local' | 'session', key: string): Value | undefined {
  const [value, setValue] = useState<Value>();
  useLayoutEffect(() => {
    const storage = messenger.storage[area];
    const load = (): void => void storage.get(key).then((stored) => setValue(stored[key]));
    const follow = (changes: object): void => {
      if (key in changes) load();
    };
    storage.onChanged.addListener(follow);
    load();
    return () => storage.onChanged.removeListener(follow);
  }, [area, key]);
  return value;
}
