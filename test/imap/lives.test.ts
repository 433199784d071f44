import fc from 'fast-check';
import { it, vi } from 'vitest';
import { dovecotStage, forDovecot } from '../rigs/lives/dovecot-stage.ts';
import { lives } from '../rigs/lives/life.ts';
import { World } from '../rigs/lives/world.ts';

// The first of the lives in unit/sync/lives.test.ts, on a real server, which keeps the one in memory honest.

vi.mock('imapflow', async (original) => {
  const real = await original<typeof import('imapflow')>();
  const { overLinks } = await import('../rigs/lives/link.ts');
  return { ...real, ImapFlow: overLinks(real.ImapFlow) };
});

const seed = Number(process.env.LIVES_SEED ?? 1);
const numRuns = 6 * Number(process.env.LIVES_TIMES ?? 1);

it.each(fc.sample(lives(), { seed, numRuns }))('life %# keeps the same promises on Dovecot', async (life) => {
  const setup = forDovecot(life.setup);
  await World.during(setup, await dovecotStage(setup), (world) => world.live(life.steps));
});
