import type { ListedScore } from '../../shared/replies.ts';
import type { CheckedScore, Expiry, Score, SpamMarks } from '../lib/experiment.ts';
import { dockPanels, togglePanel } from './dock.ts';
import { imapServers } from './imap-servers.ts';
import { ExtensionCommon, type Fire, type Header, load, Services } from './gecko.ts';
import { attempt, Lifetime } from './lifetime.ts';
import {
  accountsWithOwnFilter,
  clearSpamMarks,
  disableOwnFilter,
  pauseOwnFilter,
  restorePause,
  watchMarking,
} from './own-filter.ts';
import { expire, storeChecked, storeInspected, storeListed } from './score-cache.ts';
import { displayedPanes, redrawScores, showScores } from './score-list.ts';
import { wantedScores } from './wanted-scores.ts';

const GATHER_MS = 60;

type EventName = 'onScoresWanted' | 'onMarked';
const listeners: Record<EventName, Set<{ fire: Fire }>> = { onScoresWanted: new Set(), onMarked: new Set() };

function emit(name: EventName, ...values: unknown[]): void {
  for (const { fire } of listeners[name]) fire.async(...values).catch(console.error);
}

/** While the background page sleeps, Thunderbird registers a stand-in that wakes it, and converts that afterwards. */
function persistent(name: EventName): (registration: { fire: Fire }) => object {
  return ({ fire }) => {
    const listener = { fire };
    listeners[name].add(listener);
    return {
      unregister: () => listeners[name].delete(listener),
      convert: (awake: Fire) => Object.assign(listener, { fire: awake }),
    };
  };
}

class Junco extends ExtensionCommon.ExtensionAPIPersistent {
  PERSISTENT_EVENTS = { onScoresWanted: persistent('onScoresWanted'), onMarked: persistent('onMarked') };
  #lifetime = new Lifetime();
  #stopped = false;
  #gathering = false;

  onStartup(): void {
    // The panel's page cannot load before the add-on is ready, and it is not ready until this returns.
    void Promise.resolve(this.extension.policy.readyPromise).then(() => this.#stopped || this.#start());
  }

  #start(): void {
    const { extension } = this;
    attempt(() => restorePause(this.#lifetime));
    attempt(() => dockPanels(extension, this.#lifetime));
    attempt(() => showScores(extension, this.#lifetime, () => this.#askSoon()));
    attempt(() =>
      watchMarking(this.#lifetime, (headers, label) =>
        emit(
          'onMarked',
          headers.flatMap((header) => extension.messageManager.convert(header) ?? []),
          label,
        ),
      ),
    );
  }

  #askSoon(): void {
    if (this.#gathering) return;
    this.#gathering = true;
    load('setTimeout')(() => {
      this.#gathering = false;
      wantedScores(displayedPanes(), this.extension)
        .then(({ list, check }) => list.length + check.length > 0 && emit('onScoresWanted'))
        .catch(console.error);
    }, GATHER_MS);
  }

  onShutdown(isAppShutdown: boolean): void {
    this.#stopped = true;
    if (isAppShutdown) return;
    this.#lifetime.end();
    // Otherwise an update would run this version's cached script.
    Services.obs.notifyObservers(null, 'startupcache-invalidate');
  }

  getAPI(context: unknown): object {
    const event = (name: EventName): unknown =>
      new ExtensionCommon.EventManager({ context, module: 'junco', event: name, extensionApi: this }).api();
    const headerOf = (id: number): Header | null => this.extension.messageManager.get(id);
    return {
      junco: {
        togglePanel,
        accountsWithOwnFilter: async () => accountsWithOwnFilter(),
        disableOwnFilter,
        imapServers: async () => imapServers(),
        pauseOwnFilter,
        clearSpamMarks: (messageIds: number[], which: SpamMarks) =>
          clearSpamMarks(
            messageIds.flatMap((id) => headerOf(id) ?? []),
            which,
          ),
        wantedScores: () => wantedScores(displayedPanes(), this.extension),
        setListedScores(asked: string[], scores: ListedScore[]): void {
          storeListed(asked, scores);
          redrawScores();
        },
        setCheckedScores(scores: CheckedScore[]): void {
          storeChecked(scores);
          redrawScores();
        },
        setInspectedScore(messageId: number, score: Score): void {
          const header = headerOf(messageId);
          if (header) storeInspected(header, score);
          redrawScores();
        },
        expireScores: (which: Expiry) => {
          expire(which);
          this.#askSoon();
        },
        onScoresWanted: event('onScoresWanted'),
        onMarked: event('onMarked'),
      },
    };
  }
}

Object.assign(globalThis, { junco: Junco });
