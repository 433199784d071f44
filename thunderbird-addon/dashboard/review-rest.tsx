import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReviewItem } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';

interface RestProps {
  items: ReviewItem[];
  onSettle: (items: ReviewItem[]) => void;
}

/** The question is about the list as it stood when it was asked, not about what arrives meanwhile. */
export function TheRest({ items, onSettle }: RestProps): VNode {
  const [asked, setAsked] = useState<Set<string>>();
  const rest = items.filter(({ identity }) => asked?.has(identity));
  const kept = rest.filter(({ kind }) => kind !== 'moved' && kind !== 'junked');
  const isAsking = rest.length > 0;
  const confirm = (): void => {
    setAsked(undefined);
    onSettle(rest);
  };
  return (
    <div class="across rest">
      <p class="grow" role="status">
        {isAsking && t('dashRestQuestion', rest.length, kept.length)}
      </p>
      <button
        type="button"
        onClick={() => setAsked(isAsking ? undefined : new Set(items.map(({ identity }) => identity)))}
      >
        {t(isAsking ? 'dashRestCancel' : 'dashRest')}
      </button>
      {isAsking && (
        <button type="button" onClick={({ detail: clicks }) => clicks < 2 && confirm()}>
          {t('dashRestConfirm')}
        </button>
      )}
    </div>
  );
}
