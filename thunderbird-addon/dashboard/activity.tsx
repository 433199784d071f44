import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Activity as Counted, Status } from '../../shared/replies.ts';
import { t } from '../lib/i18n.ts';
import { AccountFilter, Card, Choice, Empty, Problem } from './parts.tsx';
import { useLiveCall } from './use-live-call.ts';

const SERIES = [
  { name: 'caught', title: 'dashCaught', meaning: 'dashCaughtText' },
  { name: 'missed', title: 'dashMissed', meaning: 'dashMissedText' },
  { name: 'rescued', title: 'dashRescued', meaning: 'dashRescuedText' },
] as const;
const PERIODS = [7, 30, 90];
const PLOT_HEIGHT = 160;
const MOST_DATE_LABELS = 7;

type Counts = Record<(typeof SERIES)[number]['name'], number>;
type Day = Counts & { label: string };

function add(rows: Counts[]): Counts {
  const sum = (name: keyof Counts): number => rows.reduce((all, row) => all + row[name], 0);
  return { caught: sum('caught'), missed: sum('missed'), rescued: sum('rescued') };
}

const total = ({ caught, missed, rescued }: Counts): number => caught + missed + rescued;

/** The agent leaves out the days on which nothing happened. */
function everyDay(rows: Counted[], count: number): Day[] {
  const today = new Date();
  return Array.from({ length: count }, (_, index) => {
    const date = new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - (count - 1 - index)));
    const label = date.toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
    return { label, ...add(rows.filter(({ day }) => date.toISOString().startsWith(day))) };
  });
}

/** A round number, at least `highest`, whose half is whole. */
function axisTop(highest: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(highest)));
  return Math.ceil(highest / step) * step;
}

function Chart({ days }: { days: Day[] }): VNode {
  const top = axisTop(Math.max(...days.map(total)));
  const y = (count: number): number => PLOT_HEIGHT * (1 - count / top);
  const across = (slots: number): string => `${(100 * slots) / days.length}%`;
  const labelEvery = Math.ceil(days.length / MOST_DATE_LABELS);
  return (
    <div class="plot with-axis" aria-hidden="true">
      <svg height={PLOT_HEIGHT + 22}>
        {[0, top / 2, top].map((count) => (
          <g key={count}>
            <line class="grid" x2="100%" y1={y(count)} y2={y(count)} />
            <text x={-8} y={y(count) + 4} text-anchor="end">
              {count.toLocaleString()}
            </text>
          </g>
        ))}
        {days.map((day, index) => (
          <g key={day.label}>
            <title>{t('dashDayCounts', day.label, day.caught, day.missed, day.rescued)}</title>
            <rect class="slot" x={across(index)} width={across(1)} height={PLOT_HEIGHT} />
            {SERIES.map(({ name }, level) => (
              <rect
                key={name}
                class={`bar ${name}`}
                x={across(index + 0.15)}
                width={across(0.7)}
                rx={1.5}
                y={y(SERIES.slice(0, level + 1).reduce((all, below) => all + day[below.name], 0))}
                height={PLOT_HEIGHT - y(day[name])}
              />
            ))}
            {(days.length - 1 - index) % labelEvery === 0 && (
              <text
                class={(days.length - 1 - index) % (2 * labelEvery) ? 'minor' : undefined}
                x={across(index + 0.5)}
                y={PLOT_HEIGHT + 18}
                text-anchor="middle"
              >
                {day.label}
              </text>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}

function Table({ days }: { days: Day[] }): VNode {
  return (
    <div class="visually-hidden">
      <table>
        <caption>{t('dashActivityTable')}</caption>
        <thead>
          <tr>
            <th scope="col">{t('dashDay')}</th>
            {SERIES.map(({ title }) => (
              <th key={title} scope="col">
                {t(title)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.filter(total).map((day) => (
            <tr key={day.label}>
              <th scope="row">{day.label}</th>
              {SERIES.map(({ name }) => (
                <td key={name}>{day[name]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Activity({ status }: { status: Status }): VNode {
  const [period, setPeriod] = useState(30);
  const [account, setAccount] = useState('');
  const { reply, error } = useLiveCall(status, 'activity', { days: Math.max(...PERIODS) });
  const days = everyDay(reply?.filter((row) => !account || row.account === account) ?? [], period);
  const sums = add(days);
  const tools = (
    <>
      <AccountFilter accounts={status.accounts} value={account} onChoose={setAccount} />
      <Choice
        label={t('dashPeriod')}
        value={period}
        options={PERIODS.map((count) => [count, t('dashDays', count)])}
        onChoose={setPeriod}
      />
    </>
  );
  return (
    <Card title={t('dashActivity')} tools={tools}>
      <Problem text={error} />
      {reply && total(sums) === 0 && <Empty title={t('dashNoActivity')} text={t('dashNoActivityText')} />}
      {total(sums) > 0 && (
        <>
          <dl class="figures">
            {SERIES.map(({ name, title, meaning }) => (
              <div key={name}>
                <dt class={`dotted ${name}`}>{t(title)}</dt>
                <dd class="figure">{sums[name].toLocaleString()}</dd>
                <dd class="quiet">{t(meaning)}</dd>
              </div>
            ))}
          </dl>
          <Chart days={days} />
          <Table days={days} />
        </>
      )}
    </Card>
  );
}
