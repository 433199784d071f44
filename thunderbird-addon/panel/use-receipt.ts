import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DatedReceipt } from '../lib/deeds.ts';
import type { Header } from './use-selection.ts';
import { useStored } from './use-stored.ts';

const SHOWN_MS = 12_000;
const TICK_MS = 250;

function isHeld(element: HTMLElement | null): boolean {
  if (!element) return false;
  return element.matches(':hover') || (document.hasFocus() && element.contains(document.activeElement));
}

/** The latest receipt, until its time is up or the person selects other mail. The focus or the pointer holds it. */
export function useReceipt(selection: Header[], element: RefObject<HTMLElement | null>): DatedReceipt | undefined {
  const receipt = useStored<DatedReceipt>('session', 'receipt');
  const [endedAt, setEndedAt] = useState(Date.now() - SHOWN_MS);
  const shown = receipt && receipt.at > endedAt ? receipt : undefined;
  const movedOnAt = useRef(0);

  const ids = selection.map(({ id }) => id);
  const previous = useRef(ids);
  useLayoutEffect(() => {
    const left = previous.current;
    previous.current = ids;
    if (left.some((id) => !shown?.movedIds?.includes(id))) movedOnAt.current = shown?.at ?? 0;
  }, [ids.join()]);

  useLayoutEffect(() => {
    if (!shown) return undefined;
    const timer = setInterval(() => {
      const isOver = movedOnAt.current === shown.at || Date.now() - shown.at > SHOWN_MS;
      if (isOver && !isHeld(element.current)) setEndedAt(shown.at);
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [shown?.at]);
  return shown;
}
