import './teaching.css';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { openDashboard } from '../lib/dashboard.ts';
import { requestDeed } from '../lib/deeds.ts';
import { experiment } from '../lib/experiment.ts';
import { t } from '../lib/i18n.ts';
import { Connected } from '../ui/connected.tsx';
import { IconButton } from './icon.tsx';
import { KeptNotice, ResumeKept, useKeptCount } from './kept-notice.tsx';
import { type Act, ReceiptBar } from './receipt-bar.tsx';
import { SelectionView } from './selection-view.tsx';
import { useReceipt } from './use-receipt.ts';
import { useSelection } from './use-selection.ts';

export function Panel({ tabId, docked }: { tabId: number; docked: boolean }): VNode {
  const selection = useSelection(tabId);
  const [busy, setBusy] = useState(false);
  const outcome = useRef<HTMLDivElement>(null);
  const receipt = useReceipt(selection ?? [], outcome);
  const kept = useKeptCount();

  const act: Act = (deed) => {
    if (busy) return;
    setBusy(true);
    const byKeyboard = document.activeElement?.matches(':focus-visible');
    void requestDeed(deed).finally(() => {
      setBusy(false);
      // The pressed button may be gone or belong to the next message by now, and Undo is one Tab from here.
      if (byKeyboard && document.hasFocus()) outcome.current?.focus();
    });
  };

  async function showDashboard(): Promise<void> {
    await openDashboard();
    if (!docked) window.close();
  }

  return (
    <>
      <div class="top">
        <header>
          <img src="icons/junco.svg" alt="" width="20" height="20" />
          <h1>Junco</h1>
          <IconButton name="dashboard" label={t('panelDashboard')} onClick={() => void showDashboard()} />
          {docked && <IconButton name="close" label={t('panelHide')} onClick={() => void experiment?.togglePanel()} />}
        </header>
        <div class="outcome" ref={outcome} role="status" tabIndex={-1}>
          {receipt && <ReceiptBar receipt={receipt} act={act} />}
        </div>
      </div>
      <main aria-busy={busy}>
        <Connected
          frame={(advice) => (
            <>
              <KeptNotice count={kept} />
              {advice}
            </>
          )}
        >
          {() => (
            <>
              <ResumeKept count={kept} />
              {selection && <SelectionView selection={selection} act={act} />}
            </>
          )}
        </Connected>
      </main>
    </>
  );
}
