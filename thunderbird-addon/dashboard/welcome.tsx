import type { VNode } from 'preact';
import type { Status } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { UnpairButton } from '../ui/unpair-button.tsx';
import { OwnFilter } from './own-filter.tsx';
import { Card } from './parts.tsx';
import { WelcomeAccounts } from './welcome-accounts.tsx';

export function Welcome({ status }: { status: Status }): VNode {
  return (
    <>
      <p class="lead">{t('dashWelcomeLead')}</p>
      <Card title={t('dashWelcomePair')}>
        <div class="across">
          <p class="grow dotted ham">{t('dashWelcomePaired', status.version)}</p>
          <UnpairButton />
        </div>
        <p class="quiet">{t('dashWelcomeUnpairText')}</p>
      </Card>
      <WelcomeAccounts status={status} />
      <OwnFilter status={status} title={t('dashWelcomeOwnFilter')} always />
      <Card title={t('dashWelcomeUse')}>
        <p>{t('dashWelcomeUseText')}</p>
      </Card>
    </>
  );
}

/** The same steps while the agent is out of reach. `advice` says how to reach it. */
export function WelcomeUnpaired({ advice }: { advice: VNode }): VNode {
  return (
    <div class="dashboard alone">
      <main>
        <h1>{t('dashWelcomeTitle')}</h1>
        <p class="lead">{t('dashWelcomeLead')}</p>
        <Card title={t('dashWelcomePair')}>{advice}</Card>
        {['dashWelcomeAccounts', 'dashWelcomeOwnFilter'].map((step) => (
          <Card key={step} title={t(step)} tools={<span class="quiet">{t('dashWelcomeLater')}</span>} />
        ))}
      </main>
    </div>
  );
}
