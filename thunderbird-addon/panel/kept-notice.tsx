import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { requestDeed } from '../lib/deeds.ts';
import { t } from '../lib/i18n.ts';
import { useStored } from './use-stored.ts';

export const useKeptCount = (): number =>
  useStored<{ messages: unknown[] }[]>('local', 'kept')?.flatMap(({ messages }) => messages).length ?? 0;

export function KeptNotice({ count }: { count: number }): VNode | null {
  if (count === 0) return null;
  return <p class="notice kept">{count === 1 ? t('panelKeptOne') : t('panelKeptMany', count)}</p>;
}

/** Shown once the agent answers, so that what was kept need not wait for the background page's next look. */
export function ResumeKept({ count }: { count: number }): null {
  useEffect(() => {
    if (count > 0) void requestDeed({ kind: 'resume' });
  }, [count]);
  return null;
}
