import { vi } from 'vitest';

// A letter states its own value and the model never learns, so only policy can keep rescued mail from moving again.

vi.mock('../../../agent/learning/model-keeper.ts', async () => {
  const { toScore } = await import('../../../agent/classify/score.ts');
  const { UNSURE_FROM, THRESHOLD } = await import('./letters.ts');
  const model = {
    isReady: true,
    suspects: [],
    judge({ body }: { body: string }) {
      const value = Number(/Worth (-?\d+)/.exec(body)?.[1] ?? 0);
      return {
        value,
        score: toScore(value),
        verdict: value > THRESHOLD ? 'spam' : value > UNSURE_FROM ? 'unsure' : 'ham',
      };
    },
    explain: () => ({ reasons: [], fields: { subject: 0, body: 0, headers: 0, structure: 0 } }),
    calibration: () => ({ threshold: THRESHOLD, unsureFrom: UNSURE_FROM, ham: [], spam: [] }),
    heldOutValues: () => () => undefined,
  };
  class ModelKeeper {
    problem = null;
    current = async () => model;
    notice() {}
    async rebuild() {}
    async rebuildIfChanged() {}
    async close() {}
  }
  return { ModelKeeper };
});
