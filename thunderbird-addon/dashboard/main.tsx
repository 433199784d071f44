import '../ui/theme.css';
import './layout.css';
import './lists.css';
import './charts.css';
import { type FunctionComponent, render, type VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Status } from '../../shared/replies.ts';
import { followPlaces, WELCOME_PLACE } from '../lib/dashboard.ts';
import { inThunderbird } from '../lib/host.ts';
import { t } from '../lib/i18n.ts';
import { Connected } from '../ui/connected.tsx';
import { Accounts } from './accounts.tsx';
import { History } from './history.tsx';
import { Overview } from './overview.tsx';
import { Review } from './review.tsx';
import { Tuning } from './tuning.tsx';
import { Welcome, WelcomeUnpaired } from './welcome.tsx';
import { Whitelist } from './whitelist.tsx';
import { useHash } from './use-hash.ts';
import { useLiveCall } from './use-live-call.ts';

interface Section {
  hash: string;
  title: string;
  /** An SVG path on a 16 by 16 grid. */
  icon: string;
  Page: FunctionComponent<{ status: Status }>;
}

const SECTIONS: [Section, ...Section[]] = [
  { hash: '#overview', title: 'dashOverview', icon: 'M3 14V8M8 14V2M13 14V5', Page: Overview },
  { hash: '#review', title: 'dashReview', icon: 'M2 9l2-6h8l2 6v4H2zM2 9h4l1 2h2l1-2h4', Page: Review },
  { hash: '#history', title: 'dashHistory', icon: 'M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 2', Page: History },
  {
    hash: '#senders',
    title: 'dashSendersPage',
    icon: 'M8 2l5 2v4c0 3-2 5-5 6-3-1-5-3-5-6V4zM6 8l1.5 1.5L10 7',
    Page: Whitelist,
  },
  {
    hash: '#accounts',
    title: 'dashAccounts',
    icon: 'M8 2a3 3 0 100 6 3 3 0 000-6zM2 14c1-5 11-5 12 0',
    Page: Accounts,
  },
  { hash: '#tuning', title: 'dashTuning', icon: 'M2 5h12M2 11h12M6 3v4M11 9v4', Page: Tuning },
  ...(inThunderbird
    ? [{ hash: WELCOME_PLACE, title: 'dashWelcome', icon: 'M3 14V2M3 3h10l-2 3 2 3H3', Page: Welcome }]
    : []),
];

/** Links from before a section was renamed. */
const OLD_HASHES = new Map([['#whitelist', '#senders']]);

function useSection(): Section {
  const [hash = ''] = useHash().split('/');
  const wanted = OLD_HASHES.get(hash) ?? hash;
  return SECTIONS.find((section) => section.hash === wanted) ?? SECTIONS[0];
}

function Dashboard({ status }: { status: Status }): VNode {
  const current = useSection();
  const waiting = useLiveCall(status, 'review', { limit: 0 }).reply?.total ?? 0;
  useEffect(() => {
    if (!inThunderbird) document.title = `${t(current.title)} · Junco`;
  }, [current]);
  return (
    <div class="dashboard">
      <nav aria-label={t('dashSections')}>
        <p class="brand">
          <img src="icons/junco.svg" alt="" /> Junco
        </p>
        {SECTIONS.map(({ hash, title, icon }) => (
          <a key={hash} href={hash} aria-current={hash === current.hash ? 'page' : undefined}>
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d={icon} />
            </svg>
            {t(title)}
            {hash === '#review' && waiting > 0 && <span class="count">{waiting.toLocaleString()}</span>}
          </a>
        ))}
      </nav>
      <main key={current.hash}>
        <h1>{t(current.title)}</h1>
        <current.Page status={status} />
      </main>
    </div>
  );
}

function Advice({ advice }: { advice: VNode }): VNode {
  if (useSection().hash === WELCOME_PLACE) return <WelcomeUnpaired advice={advice} />;
  return (
    <main>
      <h1 class="visually-hidden">Junco</h1>
      {advice}
    </main>
  );
}

const page = (
  <Connected frame={(advice) => <Advice advice={advice} />}>{(status) => <Dashboard status={status} />}</Connected>
);
void followPlaces().finally(() => render(page, document.body));
