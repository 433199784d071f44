import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AccountStatus, Status } from '../../shared/replies.ts';
import { type Account, type Config, DEFAULT_CONFIG } from '../../shared/settings.ts';
import { call } from '../lib/agent.ts';
import { t } from '../lib/i18n.ts';
import { useCall } from '../ui/use-call.ts';
import { MailText } from '../ui/mail-text.tsx';
import { Histogram } from './histogram.tsx';
import { AccountFilter, Card, Choice, Empty, Outcome, Problem } from './parts.tsx';
import { Mistakes } from './tuning-messages.tsx';
import { type Action, useAction } from './use-action.ts';

const WEIGHTS = [
  { name: 'subjectWeight', max: 4, title: 'dashSubjectWeight', text: 'dashSubjectWeightText' },
  { name: 'backgroundWeight', max: 2, title: 'dashBackgroundWeight', text: 'dashBackgroundWeightText' },
] as const;

const CLASSIFIERS: Record<Config['classifier'], string> = { default: 'dashClassifierDefault', lm: 'dashClassifierLm' };
const MODES: Record<Account['mode'], string> = { move: 'dashModeMoveText', watch: 'dashModeWatchText' };

interface Editing {
  /** The agent's settings, with the person's unsaved changes over them. */
  config: Config;
  preview: (changes: Partial<Config>) => void;
  save: (changes: Partial<Config>) => void;
}

function Caution({ accounts, editing }: { accounts: AccountStatus[]; editing: Editing }): VNode {
  const [account, setAccount] = useState('');
  const { reply, error } = useCall('tuning', { account: account || undefined });
  const { steps = [], ham = [], spam = [] } = reply ?? {};
  const at = steps.findLastIndex(({ caution }) => caution <= editing.config.caution);
  const step = steps[at];
  const cautionAt = (slider: HTMLInputElement): Partial<Config> => ({
    caution: steps[slider.valueAsNumber]?.caution ?? editing.config.caution,
  });
  const risk = t('dashRisk', Math.round(1 / editing.config.caution));
  const scored = ham.length + spam.length;
  return (
    <Card title={t('dashCaution')} tools={<AccountFilter accounts={accounts} value={account} onChoose={setAccount} />}>
      <Problem text={error} />
      {step && (
        <>
          <p class="forecast" role="status">
            {scored > 0 && forecast(scored, step.hamMoved, step.spamCaught, spam.length)}
          </p>
          {scored > 0 ? (
            <Histogram ham={ham} spam={spam} {...step} />
          ) : (
            <Empty title={t('dashNoScores')} text={t('dashNoScoresText')} />
          )}
          <div>
            <input
              id="caution"
              type="range"
              min={0}
              max={steps.length - 1}
              value={at}
              aria-label={t('dashCaution')}
              aria-valuetext={risk}
              onInput={(event) => editing.preview(cautionAt(event.currentTarget))}
              onChange={(event) => editing.save(cautionAt(event.currentTarget))}
            />
            <div class="across spread" aria-hidden="true">
              <span class="quiet">{t('dashMostCautious')}</span>
              <span class="strong">{risk}</span>
              <span class="quiet">{t('dashLeastCautious')}</span>
            </div>
          </div>
          {scored > 0 && (
            <Mistakes
              account={account || undefined}
              caution={step.caution}
              hamMoved={step.hamMoved}
              spamMissed={spam.length - step.spamCaught}
            />
          )}
        </>
      )}
    </Card>
  );
}

function forecast(scored: number, hamMoved: number, spamCaught: number, spam: number): string {
  const moved = t(hamMoved === 1 ? 'dashOneGoodMoved' : 'dashGoodMoved', hamMoved);
  if (spam === 0) return t('dashForecastNoSpam', scored, moved);
  // Rounded down, so that 100 % means all of it.
  return t('dashForecast', scored, moved, Math.floor((100 * spamCaught) / spam));
}

function Modes({ action }: { action: Action }): VNode | null {
  const { reply: accounts } = useCall('accountList', {});
  const choose = (name: string, mode: Account['mode']): void =>
    action.run(async () => {
      await call('accountSet', { name, changes: { mode } });
      return t('dashSaved');
    });
  if (!accounts?.length) return null;
  return (
    <Card title={t('dashModes')}>
      <ul class="rows">
        {accounts.map(({ name, mode }) => (
          <li key={name} class="across">
            <div class="grow">
              <div class="line strong">
                <MailText text={name} />
              </div>
              <div class="quiet">{t(MODES[mode])}</div>
            </div>
            <Choice
              label={name}
              value={mode}
              options={[
                ['move', t('dashModeMove')],
                ['watch', t('dashModeWatch')],
              ]}
              onChoose={(chosen) => choose(name, chosen)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Advanced({ editing: { config, preview, save } }: { editing: Editing }): VNode {
  const { classifier, subjectWeight, backgroundWeight } = DEFAULT_CONFIG;
  return (
    <details class="card">
      <summary>{t('dashAdvanced')}</summary>
      <ul class="rows">
        <li>
          <label class="across">
            <span class="grow">
              <span class="line strong">{t('dashClassifier')}</span>
              <span class="quiet">{t('dashClassifierText')}</span>
            </span>
            <select
              value={config.classifier}
              onChange={(event) => save({ classifier: event.currentTarget.value as Config['classifier'] })}
            >
              {Object.entries(CLASSIFIERS).map(([name, text]) => (
                <option key={name} value={name}>
                  {t(text)}
                </option>
              ))}
            </select>
          </label>
        </li>
        {WEIGHTS.map(({ name, max, title, text }) => (
          <li key={name}>
            <label class="across">
              <span class="grow">
                <span class="line strong">{t(title)}</span>
                <span class="quiet">{t(text)}</span>
              </span>
              <input
                type="range"
                name={name}
                min={0}
                max={max}
                step={0.25}
                value={config[name]}
                onInput={(event) => preview({ [name]: event.currentTarget.valueAsNumber })}
                onChange={(event) => save({ [name]: event.currentTarget.valueAsNumber })}
              />
              <span class="weight" aria-hidden="true">
                ×{config[name].toLocaleString()}
              </span>
            </label>
          </li>
        ))}
        <li class="across">
          <span class="grow quiet">{t('dashAdvancedText')}</span>
          <button type="button" onClick={() => save({ classifier, subjectWeight, backgroundWeight })}>
            {t('dashRestore')}
          </button>
        </li>
      </ul>
    </details>
  );
}

export function Tuning({ status }: { status: Status }): VNode {
  const { reply: saved, error } = useCall('configGet', {});
  const action = useAction();
  const [draft, setDraft] = useState<Partial<Config>>({});

  // A change stays in the draft until the agent reports it, or the control would jump back for a moment.
  const unsaved = Object.entries(draft).filter(([name, value]) => saved?.[name as keyof Config] !== value);
  if (!action.busy && unsaved.length < Object.keys(draft).length) setDraft(Object.fromEntries(unsaved));

  const preview = (changes: Partial<Config>): void => setDraft((all) => ({ ...all, ...changes }));
  const save = (changes: Partial<Config>): void => {
    preview(changes);
    action.run(async () => {
      try {
        await call('configSet', changes);
      } catch (failure) {
        setDraft({});
        throw failure;
      }
      // This answers once the model has been rebuilt.
      await call('tuning', {});
      return t('dashSaved');
    });
  };
  const editing = saved && { config: { ...saved, ...draft }, preview, save };
  return (
    <>
      <p class="lead">{t('dashTuningLead')}</p>
      <Problem text={error} />
      {editing && (
        <>
          <Caution accounts={status.accounts} editing={editing} />
          <Modes action={action} />
          <Advanced editing={editing} />
        </>
      )}
      <Outcome action={action} working={t('dashApplying')} />
    </>
  );
}
