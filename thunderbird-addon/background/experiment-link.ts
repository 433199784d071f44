import { messageOf } from '../../shared/errors.ts';
import type { Label } from '../../shared/verdict.ts';
import { call } from '../lib/agent.ts';
import { LinkError } from '../lib/transport.ts';
import { onChange } from '../lib/changes.ts';
import { type CheckedScore, type Experiment, type Expiry, experiment, type WantedScores } from '../lib/experiment.ts';
import { t } from '../lib/i18n.ts';
import { rawOf, teachMessages } from '../lib/mail.ts';

type Message = messenger.messages.MessageHeader;

/** How long a move takes to reach the server, and the agent to learn from it. */
const MOVE_MS = 2000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The pages say when the agent is out of reach, so that is no error here. */
function report(error: unknown): void {
  if (!(error instanceof LinkError)) console.error(error);
}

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

/** A message gets a new id when it moves. Its sender chose the Message-ID, so the rest must match too. */
async function findAgain({ headerMessageId, author, subject, date }: Message): Promise<number[]> {
  const { messages } = (await messenger.messages.query({ headerMessageId })) as messenger.messages.MessageList;
  const same = messages.filter(
    (found) => found.author === author && found.subject === subject && Number(found.date) === Number(date),
  );
  return same.slice(0, 1).map(({ id }) => id);
}

/** Marking can make Thunderbird move the messages before they are read. */
async function teachMarked(messages: Message[], label: Label): Promise<void> {
  try {
    await teachMessages(
      messages.map(({ id }) => id),
      label,
      { move: false },
    );
  } catch (error) {
    if (error instanceof LinkError) throw error;
    await pause(MOVE_MS);
    const ids: number[] = [];
    for (const message of messages) ids.push(...(await findAgain(message)));
    await teachMessages(ids, label, { move: false });
  }
}

function sayNotTaught(error: unknown): void {
  if (error instanceof LinkError && error.state === 'unpaired') return;
  const notice = { title: t('markNotTaught'), message: messageOf(error), iconUrl: 'icons/junco.svg' };
  messenger.notifications.create('not-taught', { type: 'basic', ...notice }).catch(report);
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
  api.onMarked.addListener((messages, label) => void teachMarked(messages, label).catch(sayNotTaught));
  onChange(() => expire('all'));
  messenger.messages.onNewMailReceived.addListener(expireSoon);
  messenger.messages.onMoved.addListener(expireSoon);
  // The agent also learns from other devices, and may have been stopped.
  messenger.alarms.onAlarm.addListener(() => expire('listed'));
  supply();
}
