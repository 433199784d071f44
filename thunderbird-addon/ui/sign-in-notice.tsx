import type { VNode } from 'preact';
import { openDashboard, signInPlace } from '../lib/dashboard.ts';
import { t } from '../lib/i18n.ts';
import { describeProblem, isolated } from './format.ts';

export function SignInNotice({ account, problem }: { account: string; problem: string }): VNode {
  const open = async (): Promise<void> => {
    await openDashboard(signInPlace(account));
    if (document.documentElement.classList.contains('popup')) window.close();
  };
  return (
    <div class="notice unsure with-remedy">
      <p>{t('uiSignInFailed', isolated(account), describeProblem(problem))}</p>
      <button type="button" aria-label={t('uiSignInTo', isolated(account))} onClick={() => void open()}>
        {t('uiSignIn')}
      </button>
    </div>
  );
}
