import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { Model, type ModelOptions } from '../classify/model.ts';
import { writeAtomically } from '../store/atomic-file.ts';
import { readStarter } from '../store/starter.ts';
import { toLesson } from '../store/lessons.ts';
import { decodeSnapshot, deleteSnapshot, readSnapshot, type Snapshot, writeInBackground } from '../store/snapshot.ts';
import type { Stores } from '../store/stores.ts';
import { runInChildProcess } from '../child-process.ts';
import { type BuildJob, buildModel, MANY_LESSONS } from './build-model.ts';
import { collectGarbage } from '../v8.ts';
import type { Log } from '../log.ts';

/** More new lessons than this at once wait for a rebuild, which does not hold up mail. */
const MOST_LEARNED_LIVE = 250;
/** A rebuild is due when the lessons have changed by this share. */
const REBUILD_SHARE = 0.01;
const REBUILD_DELAY = 2 * SECOND;
/** By then the batches that were being judged have let go of the previous model. */
const RELEASE_DELAY = 5 * SECOND;
const CUT_SHORT = 'Junco stopped before the model was rebuilt; it will finish at its next start.';

interface Live {
  model: Model;
  options: ModelOptions;
  builtAt: number;
  /** The revision up to which lessons have been looked at. */
  seen: number;
  /** The revisions learned since the build. */
  learned: Set<number>;
  /** Some lessons since the build were not learned. */
  behind: boolean;
}

/** Keeps the model in step with the lessons: at once where that is cheap, and exactly through rebuilds. */
export class ModelKeeper {
  /** The running agent rebuilds in another process, and meanwhile works with the model that it has. */
  inBackground = false;
  problem: string | null = null;
  onBuilt: ((model: Model) => void) | null = null;
  /** Frees what memory it can before a large build in this process. */
  makeRoom: (() => Promise<void>) | null = null;
  private live: Live | null = null;
  private building: Promise<void> | null = null;
  private readonly closing = new AbortController();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'lessons'>,
    private readonly snapshotPath: string,
    private readonly options: () => ModelOptions,
    private readonly log: Log,
  ) {}

  /** `patient` waits for a rebuild rather than use a model that lacks lessons. */
  async current({ patient = false } = {}): Promise<Model> {
    if (!this.live) this.adopt(readSnapshot(this.snapshotPath));
    const live = this.live;
    if (live) this.catchUp(live);
    const useless = !live || (live.behind && (patient || !live.model.isReady));
    if (useless || (!this.inBackground && this.isDue(live))) await this.rebuild();
    else if (this.isDue(live)) this.scheduleRebuild();
    if (!this.live) throw new JuncoError('The model could not be built; see the log for the cause.');
    return this.live.model;
  }

  /** Call after changing lessons. */
  notice(): void {
    if (!this.inBackground) return;
    if (this.live) this.catchUp(this.live);
    if (!this.live || this.isDue(this.live)) this.scheduleRebuild();
  }

  async rebuildIfDue(): Promise<void> {
    await this.current();
    if (this.live && this.isDue(this.live)) await this.rebuild();
  }

  async rebuildIfChanged(): Promise<void> {
    await this.current();
    if (this.live?.builtAt !== this.stores.lessons.revision) await this.rebuild();
  }

  /** Resolves once the model reflects the lessons and options as they are at the call. */
  async rebuild(): Promise<void> {
    await this.building?.catch(() => {});
    this.building ??= this.build().finally(() => {
      this.building = null;
    });
    await this.building;
    this.notice();
  }

  /** For when lessons were erased: the snapshot holds traces of them too. */
  async purge(): Promise<void> {
    deleteSnapshot(this.snapshotPath);
    await this.rebuild();
  }

  async close(): Promise<void> {
    this.inBackground = false;
    clearTimeout(this.timer);
    this.closing.abort();
    await this.building?.catch(() => {});
  }

  private async build(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.isExact()) return;
    const job: BuildJob = { ledgerPath: this.stores.ledger.path, options: this.options() };
    const bytes = this.inBackground
      ? await runInChildProcess('build-worker.js', job, { stop: this.closing.signal, ifCutShort: CUT_SHORT })
      : await this.buildHere(job);
    // Saved first, since a live model writes to these bytes as it learns.
    try {
      if (this.inBackground) await writeInBackground(this.snapshotPath, bytes);
      else writeAtomically(this.snapshotPath, bytes);
      this.problem = null;
    } catch (error) {
      this.problem = messageOf(error);
    }
    const snapshot = decodeSnapshot(bytes);
    this.adopt(snapshot);
    if (this.live) this.onBuilt?.(this.live.model);
    if (this.inBackground) setTimeout(collectGarbage, RELEASE_DELAY).unref();
    const { lessons } = this.stores;
    lessons.removals = lessons.removals.filter(({ revision }) => revision > (snapshot?.revision ?? 0));
    if (this.live) this.catchUp(this.live);
  }

  /** Nothing else runs meanwhile, so the old model can make room. */
  private async buildHere(job: BuildJob): Promise<Uint8Array> {
    const { ham, spam } = this.stores.lessons.counts();
    if (ham + spam > MANY_LESSONS) {
      await this.makeRoom?.();
      this.live = null;
      collectGarbage();
    }
    return buildModel(job);
  }

  /** Whether a rebuild would give the model and the snapshot that there are. */
  private isExact(): boolean {
    if (!this.live) this.adopt(readSnapshot(this.snapshotPath));
    if (!this.live || this.problem || !existsSync(this.snapshotPath)) return false;
    const { builtAt, seen, options } = this.live;
    return builtAt === this.stores.lessons.revision && seen === builtAt && isDeepStrictEqual(options, this.options());
  }

  private adopt(snapshot: Snapshot | null): void {
    const { ledger, lessons } = this.stores;
    if (snapshot?.ledgerId !== ledger.state('ledgerId') || snapshot.revision > lessons.revision) return;
    const options = this.options();
    const model = Model.load(snapshot.model, options, readStarter(options));
    const builtAt = snapshot.revision;
    if (model) this.live = { model, options, builtAt, seen: builtAt, learned: new Set(), behind: false };
  }

  private catchUp(live: Live): void {
    const { lessons } = this.stores;
    const { revision } = lessons;
    if (revision === live.seen) return;
    const removals = lessons.removals.filter((removal) => removal.revision > live.seen);
    for (const { row } of removals.slice(-MOST_LEARNED_LIVE)) {
      const held = row.revision <= live.builtAt || live.learned.has(row.revision);
      // A removal whose transaction failed is in the list all the same.
      if (held && lessons.find(row.identity)?.revision !== row.revision) live.model.unlearn(toLesson(row));
    }
    const added = lessons.originsAfter(live.seen);
    // First training and imports come one class at a time, which only a rebuild can weigh properly.
    const wanted = added.filter(({ origin }) => origin !== 'training' && origin !== 'import');
    const learnable = wanted.length <= MOST_LEARNED_LIVE ? wanted : [];
    for (const row of learnable) {
      live.model.learn(toLesson(lessons.find(row.identity)!));
      live.learned.add(row.revision);
    }
    live.behind ||= learnable.length < added.length || removals.length > MOST_LEARNED_LIVE;
    live.seen = revision;
  }

  private isDue({ builtAt, seen, behind }: Live): boolean {
    if (seen === builtAt) return false;
    const { lessons } = this.stores;
    const { ham, spam } = lessons.counts();
    return behind || lessons.lastRemoval > builtAt || seen - builtAt >= REBUILD_SHARE * (ham + spam);
  }

  private scheduleRebuild(): void {
    if (this.timer || this.building) return;
    this.timer = setTimeout(() => {
      this.rebuild().catch((error) => {
        this.problem = `The model could not be rebuilt: ${messageOf(error)}`;
        if (this.inBackground) this.log(this.problem);
      });
    }, REBUILD_DELAY);
  }
}
