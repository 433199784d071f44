import { afterAll, beforeAll, expect } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import type { Label } from '../../shared/verdict.ts';
import { message } from '../rigs/messages.ts';
import { type Edition, setThunderbirdScene, type ThunderbirdScene } from '../rigs/thunderbird-scene.ts';

const BODIES = {
  ham: 'We meet at the gate on Saturday to mend the fence and turn the compost. The committee will provide soup.',
  spam: 'You have been selected as our lucky winner! Claim your guaranteed cash prize now. Click here for your free bonus!',
};

/** Thunderbird logs this when a popup closes before the background page has answered it. */
const POPUP_CLOSED = "destroyed before query 'RuntimeMessage' was resolved";

/** One Thunderbird for all the tests of a file. Each test brings its own mail. */
export function shareScene(edition: Edition) {
  const scene = {} as ThunderbirdScene;
  let written = 0;
  beforeAll(async () => {
    // Thunderbird selects the next message after a move, and reading one takes it off the review list.
    const preferences = { 'mailnews.mark_message_read.auto': false };
    Object.assign(scene, await setThunderbirdScene({ edition, preferences }));
  });
  afterAll(async () => {
    if (!scene.thunderbird) return;
    const errors = await scene.thunderbird.errors().finally(scene.close);
    expect(errors.filter((error) => !error.includes(POPUP_CLOSED))).toEqual([]);
  });

  function write(label: Label, subject: string) {
    const from = `desk${++written}@${label === 'ham' ? 'allotments' : `prize${written}`}.example`;
    return { subject, raw: message({ from, subject, body: BODIES[label] }) };
  }

  return Object.assign(scene, {
    write,
    edition,
    /** Fires one of the manifest's commands, as its keys do. */
    shortcut: (command: string) =>
      scene.thunderbird.chrome('WebExtensionPolicy.getByID(ADD_ON).extension.shortcuts.onCommand(args[0])', command),
    /** Delivers a good message. */
    async arrive(subject: string) {
      const { raw } = write('ham', subject);
      await scene.person.deliver([raw]);
      return { subject, raw };
    },
    scoreOf: async (raw: Buffer) => Math.round((await scene.junco.json('check', scene.junco.save([raw]))).score),
    lessonOn: (subject: string) =>
      waitFor(async () => {
        const history = await scene.junco.history();
        return history.find((entry) => entry.kind === 'lesson' && entry.subject === subject) ?? false;
      }),
  });
}

export type SharedScene = ReturnType<typeof shareScene>;
