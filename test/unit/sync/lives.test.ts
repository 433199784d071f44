import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { looksLikeSpam } from '../../rigs/lives/letters.ts';
import { type Event, type Life, lives, type Setup } from '../../rigs/lives/life.ts';
import { memoryStage } from '../../rigs/lives/memory-stage.ts';
import { World } from '../../rigs/lives/world.ts';

// The whole engine over a mailbox in memory. To search further: LIVES_SEED=7 LIVES_TIMES=20 npx vitest run unit/sync/lives

vi.mock('imapflow', async () => {
  const { ImapFlow } = await import('../../rigs/memory-imap.ts');
  const { overLinks } = await import('../../rigs/lives/link.ts');
  return { ImapFlow: overLinks(ImapFlow) };
});

const seed = Number(process.env.LIVES_SEED ?? 1);
const times = Number(process.env.LIVES_TIMES ?? 1);

/** The world checks its invariants whenever Junco has run, so `check` adds to them. */
function holds(runs: number, some: fc.Arbitrary<Life>, check: (world: World, life: Life) => Promise<void>) {
  const property = fc.asyncProperty(some, async (life) =>
    World.during(life.setup, await memoryStage(life.setup), (world) => check(world, life)),
  );
  return fc.assert(property, { seed, numRuns: runs * times });
}

describe('any life of a mailbox', { timeout: 120_000 * times }, () => {
  it('loses nothing, spares what the person kept, learns only from the person, and comes to rest', () =>
    holds(60, lives(), (world, { steps }) => world.live(steps)));

  it('teaches nothing, and moves each spam once, when nobody else moves mail', () => {
    const undisturbed = lives({ deliver: 6, crash: 4, runOnce: 1, power: 2, setClock: 1, rename: 1 });
    const numberedInOrder = undisturbed.filter(({ setup }) => !setup.skipsUids);
    return holds(15, numberedInOrder, async (world, { steps }) => {
      await world.live(steps);
      const spam = world.mailbox.letters.filter(
        (letter) => looksLikeSpam(letter) && letter.past.has('delivered to the inbox'),
      );
      const history = (await world.reports()).flatMap((report) => report.history);
      const done = history.filter(({ kind }) => kind === 'move' || kind === 'lesson');
      expect(done.map(({ kind, subject }) => `${kind} ${subject}`).sort()).toEqual(
        spam.map(({ subject }) => `move ${subject}`).sort(),
      );
    });
  });

  it('learns or undoes exactly one lesson for each drag into or out of Junk, across a crash', () => {
    // Trash and Sent are left out, since what leaves them is judged by where it was before.
    const dragging = lives({ deliver: 3, drag: 5, rescue: 1, rename: 1 }).map(({ setup, steps }) => ({
      setup: { ...setup, computers: 1 as const },
      steps: steps.filter(([event]) => event.type !== 'drag' || (event.to !== 'Trash' && event.to !== 'Sent')),
    }));
    return holds(10, dragging, async (world, { steps }) => {
      const lessons = async () => (await world.reports())[0]!.history.filter(({ kind }) => kind === 'lesson');
      const changes = async () => (await lessons()).reduce((sum, { undoneAt }) => sum + (undoneAt ? 2 : 1), 0);
      const inJunk = async () => (await world.mailbox.live()).filter(({ folder }) => folder === 'Junk').length;
      for (const [index, [event]] of steps.entries()) {
        const before = { changes: await changes(), inJunk: await inJunk() };
        await world.play(event);
        const crossing = event.type === 'deliver' ? 0 : (await inJunk()) - before.inJunk;
        const known = new Set((await lessons()).map(({ id }) => id));
        await world.play({ type: 'crash', computer: 0, counting: 'commands', after: 2 * index + (index % 2) });
        await world.play({ type: 'runOnce', computer: 0 });
        expect((await changes()) - before.changes).toBe(Math.abs(crossing));
        for (const { id, label } of await lessons())
          if (!known.has(id)) expect(label).toBe(crossing > 0 ? 'spam' : 'ham');
      }
    });
  });
});

describe('a life that a longer search found', () => {
  const plain: Setup = {
    move: 'atomic',
    within: true,
    keywords: true,
    skipsUids: false,
    allMail: false,
    backupRule: false,
    computers: 1,
    connected: false,
    skew: 0,
  };
  const spam: Event = { type: 'deliver', kind: 'spam', to: 'INBOX', keywords: [] };

  async function live(changes: Partial<Setup>, ...events: Event[]) {
    const setup = { ...plain, ...changes };
    await World.during(setup, await memoryStage(setup), (world) => world.live(events.map((event) => [event, 'none'])));
  }

  it.each([0, 1, 2, 3, 4, 5])('does not take a backup for the copy of a move that was cut at step %i', (after) =>
    live(
      { move: 'missing', backupRule: true },
      spam,
      { type: 'crash', computer: 0, counting: 'changes', after },
      { type: 'skipUids', count: 1 },
    ),
  );

  it('spares an unseen rescue although other spam came marked $NotJunk', () =>
    live({}, { ...spam, keywords: ['$NotJunk'] }, { type: 'rescueAtOnce', by: 'desktop' }));

  it('learns nothing from a virtual folder when spam is misfiled in Sent', () =>
    live(
      { allMail: true },
      spam,
      { type: 'runOnce', computer: 0 },
      { type: 'drag', which: 0, to: 'Sent', by: 'desktop' },
    ));

  it('spares an unseen rescue although a move was cut and its message deleted', () =>
    live(
      {},
      spam,
      { type: 'crash', computer: 0, counting: 'changes', after: 0 },
      { type: 'discard', which: 0, from: 'INBOX', forGood: true },
      { type: 'rescueAtOnce', by: 'desktop' },
    ));

  it('learns nothing from a backup when spam is deleted after a crash, wherever that came', async () => {
    for (let after = 16; after < 50; after += 2) {
      await live(
        { backupRule: true },
        { ...spam, to: 'Junk' },
        { type: 'crash', computer: 0, counting: 'commands', after },
        { type: 'discard', which: 0, from: 'Junk', forGood: true },
      );
    }
  });

  it('takes no delivery for a drag when the clock was set back while Junco was off', () =>
    live({ skew: HOUR }, { type: 'setClock', skew: 0 }, { ...spam, to: 'Junk' }, { type: 'wait', ms: DAY }));
});
