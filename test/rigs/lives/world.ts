import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SECOND } from '../../../shared/time.ts';
import { digestOf } from '../messages.ts';
import { perform } from './actors.ts';
import { Computer, POLL_SECONDS } from './computer.ts';
import { harmToMail, neglectedSpam, wrongLessons } from './invariants.ts';
import type { Event, Life, Pause, Setup } from './life.ts';
import { type Copy, Mailbox } from './mailbox.ts';
import type { Stage } from './stage.ts';
import { Witness } from './witness.ts';

/** Enough for a poll, and for an agent that stands by to take over. */
const A_WHILE = [2 * SECOND, POLL_SECONDS * SECOND, POLL_SECONDS * SECOND];

/**
 * A mailbox and the computers that filter it. Junco runs only in turns, during which nobody else acts, so whatever
 * changes in a turn is its doing. The invariants are checked after each.
 */
export class World {
  readonly mailbox: Mailbox;
  readonly computers: Computer[] = [];
  private readonly witnesses = new Map<Computer, Witness>();
  /** Those that crashed and have not run since. */
  private readonly crashed = new Set<Computer>();
  private readonly story: string[] = [];
  private readonly realNow = Date.now;
  private skew: number;
  private flagMeanwhile: string | null = null;

  private constructor(
    private readonly setup: Setup,
    private readonly stage: Stage,
  ) {
    this.mailbox = new Mailbox(stage, setup.backupRule, (line) => this.story.push(line));
    this.skew = setup.skew;
    Date.now = () => stage.now() + this.skew;
  }

  static async during(setup: Setup, stage: Stage, work: (world: World) => Promise<void>) {
    const world = new World(setup, stage);
    try {
      await world.setUp();
      await work(world);
    } finally {
      for (const computer of world.computers) await computer.close();
      Date.now = world.realNow;
      await stage.close();
    }
  }

  /** Plays the steps, and then lets every computer catch up until one more run changes nothing. */
  async live(steps: Life['steps']) {
    for (const [event, pause] of steps) {
      await this.play(event);
      await this.pause(pause);
    }
    this.flagMeanwhile = null;
    await this.pause('while');
    const everyoneRuns = async () => {
      for (const computer of this.computers) await this.runOnce(computer);
      return [await this.stage.contents(), await this.reports()];
    };
    // What one computer does last is news to the other.
    if (this.computers.length > 1) await everyoneRuns();
    const [rested, again] = [await everyoneRuns(), await everyoneRuns()];
    if (!isDeepStrictEqual(rested, again)) {
      this.fail([`One more run changed\n${JSON.stringify(rested)}\nto\n${JSON.stringify(again)}`]);
    }
  }

  async play(event: Event) {
    this.story.push(`- ${JSON.stringify(event)}`);
    const computer = this.computers[('computer' in event ? event.computer : 0) % this.computers.length]!;
    if (event.type === 'wait') this.stage.skipTime(event.ms);
    else if (event.type === 'setClock') this.skew = event.skew;
    else if (event.type === 'markMeanwhile') this.flagMeanwhile = event.flag;
    else if (event.type === 'runOnce') await this.runOnce(computer);
    else if (event.type === 'crash') await this.runOnce(computer, event);
    else if (event.type !== 'power') await perform(event, this.mailbox);
    else if (event.to === 'off') await computer.switchOff();
    else if (event.to === 'connected') await this.connect(computer);
    else if (computer.state === 'connected') computer.state = 'asleep';
  }

  reports() {
    return Promise.all(this.computers.map((computer) => computer.report()));
  }

  private async setUp() {
    for (let number = 1; number <= this.setup.computers; number++) {
      const computer = new Computer(this.stage.login, (line) => this.story.push(`    computer ${number}, ${line}`));
      this.computers.push(computer);
      this.witnesses.set(computer, new Witness());
      await computer.setUp();
      if (this.setup.connected) await this.connect(computer);
    }
    await this.pause('moment');
  }

  private connect(computer: Computer) {
    computer.link.hold();
    return computer.connect();
  }

  private async pause(pause: Pause) {
    const awake = this.computers.filter(({ state }) => state === 'connected');
    if (pause === 'none' || awake.length === 0) return;
    this.story.push(`- a ${pause} passes`);
    await this.turn(awake, pause === 'while', async () => {
      await untilQuiet(awake);
      if (!this.stage.runTimers) {
        for (const computer of awake) await computer.catchUp();
        return untilQuiet(awake);
      }
      for (const ms of pause === 'while' ? A_WHILE : []) {
        await this.stage.runTimers(ms);
        await untilQuiet(awake);
      }
    });
  }

  private async runOnce(computer: Computer, crash?: Extract<Event, { type: 'crash' }>) {
    if (computer.state !== 'off') await computer.switchOff();
    if (crash) computer.link.cutAfter(crash.after, crash.counting);
    await this.turn([computer], true, () => computer.catchUp());
    await computer.switchOff();
  }

  private async turn(acting: Computer[], hasTime: boolean, work: () => Promise<void>) {
    const { mailbox, setup } = this;
    const before = await mailbox.moment();
    const traffic = acting.map(({ link }) => link.traffic);
    for (const { link } of acting) {
      // With two at work, one may be past its last look at the flags while the other still reads.
      link.afterReading = acting.length === 1 ? (sources) => this.actMeanwhile(sources, before.copies) : null;
      link.release();
    }
    await work();
    for (const computer of acting) {
      computer.link.hold();
      if (computer.link.isCut) this.crashed.add(computer);
      else this.crashed.delete(computer);
    }

    const after = await mailbox.moment();
    const witnesses = acting.map((computer) => this.witnesses.get(computer)!);
    const reports = await this.reports();
    const faults = [
      ...harmToMail(mailbox.letters, {
        before: before.copies,
        after: after.copies,
        isFinished: setup.move !== 'missing' || this.crashed.size === 0,
        cannotKnowOfRescue: (letter) =>
          witnesses.some((witness) => witness.cannotKnowOfRescue(letter, before, setup.skipsUids)),
      }),
      ...reports.flatMap((report) => wrongLessons(mailbox.letters, report, setup.keywords)),
    ];
    if (acting.some(({ link }) => link.isCut)) witnesses.forEach((witness) => witness.noteCrash(before));
    else {
      const looked = witnesses.filter((_, index) => acting[index]!.link.traffic > traffic[index]!);
      for (const witness of looked) witness.noteLook(before, after);
      faults.push(...acting.flatMap((computer) => reports[this.computers.indexOf(computer)]!.problem ?? []));
      const gaps = [...this.witnesses.values()].reduce((sum, witness) => sum + witness.gaps, 0);
      if (hasTime) faults.push(...neglectedSpam(after.copies, reports, gaps));
    }
    if (faults.length > 0) this.fail(faults);
  }

  /** The person flags or answers a message in the inbox just as Junco has fetched it. */
  private async actMeanwhile(sources: Buffer[], before: Copy[]) {
    const flag = this.flagMeanwhile;
    if (!flag) return;
    const digests = sources.map(digestOf);
    const copy = before.find(({ folder, digest }) => folder === 'INBOX' && digests.includes(digest));
    if (!copy || !(await this.mailbox.live()).some(({ folder, uid }) => folder === 'INBOX' && uid === copy.uid)) return;
    this.flagMeanwhile = null;
    await this.mailbox.flag(copy, flag);
    copy.flags.push(flag);
  }

  private fail(faults: string[]): never {
    throw new Error([...faults, '', JSON.stringify(this.setup), ...this.story].join('\n'));
  }
}

async function untilQuiet(computers: Computer[]) {
  const traffic = () => computers.reduce((sum, { link }) => sum + link.traffic, 0);
  for (let before = -1; before !== traffic(); ) {
    before = traffic();
    await setImmediate();
    for (const computer of computers) await computer.finishPass();
  }
}
