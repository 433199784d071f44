import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { onChange } from '../lib/changes.ts';
import { type CheckedScore, type Experiment, type Expiry, experiment, type WantedScores } from '../lib/experiment.ts';
import { rawOf } from '../lib/mail.ts';
import { pause } from '../lib/pause.ts';
import { actOn, notifyOfTrouble, report } from './deeds.ts';

type Header = messenger.messages.MessageHeader;

/** How long a move takes to reach the server, and the agent to learn from it. */
const MOVE_MS = 2000;
/** Marking can make Thunderbird move the messages, and then the agent must not move them too. */
const MARKING_MS = 300;

async function check({ id, ...key }: WantedScores['check'][number]): Promise<CheckedScore> {
  const raw = await rawOf(id).catch(() => null);
  const [reply] = raw ? await call('check', { messages: [raw] }) : [];
  return { ...key, result: reply && 'score' in reply ? { score: reply.score, verdict: reply.verdict } : null };
}

async function supplyScores(api: Experiment): Promise<void> {
  for (;;) {
    const wanted = await api.wantedScores();
    if (wanted.list.length + wanted.check.length === 0) return;
    // Asking even for nothing finds a stopped agent before any mail is fetched for it.
    await api.setListedScores(wanted.list, await call('scores', { messageIds: wanted.list }));
    if (wanted.check.length > 0) await api.setCheckedScores(await Promise.all(wanted.check.map(check)));
  }
}

async function letMarkingFinish(messages: Header[]): Promise<void> {
  await pause(MARKING_MS);
  // A message that has moved has lost its id, and reads as empty until the server has moved it too.
  await Promise.all(messages.map(({ id }) => messenger.messages.get(id))).catch(() => pause(MOVE_MS));
}

async function teachMarked(messages: Header[], label: Label): Promise<void> {
  // Until Junco is paired, J is Thunderbird's alone.
  if (!('pairing' in (await messenger.storage.local.get('pairing')))) return;
  await notifyOfTrouble(await actOn(label, messages, letMarkingFinish(messages)));
}

export function linkExperiment(): void {
  const api = experiment;
  if (!api) return;
  let supplying = false;
  const supply = (): void => {
    if (supplying) return;
    supplying = true;
    void supplyScores(api)
      .catch(report)
      .finally(() => {
        supplying = false;
      });
  };
  const expire = (which: Expiry): void => void api.expireScores(which).catch(report);
  const expireSoon = (): void => void setTimeout(() => expire('listed'), MOVE_MS);

  api.onScoresWanted.addListener(supply);
  api.onMarked.addListener((messages, label) => void teachMarked(messages, label).catch(report));
  onChange(() => expire('all'));
  messenger.messages.onNewMailReceived.addListener(expireSoon);
  messenger.messages.onMoved.addListener(expireSoon);
  // The agent also learns from other devices, and may have been stopped.
  messenger.alarms.onAlarm.addListener(() => expire('listed'));
  supply();
}
