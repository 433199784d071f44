import { expect, test } from 'vitest';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { LOCAL_FOLDER } from '../rigs/thunderbird.ts';
import type { SharedScene } from './shared-scene.ts';

export function testImport(scene: SharedScene) {
  test('an import finds the junk mark that J left in a real profile', async () => {
    const { thunderbird, junco } = scene;
    const { subject, raw } = scene.write('spam', 'A prize (marked) for $5');
    await thunderbird.keepLocally(raw);
    await thunderbird.openFolder(LOCAL_FOLDER);
    await thunderbird.select(subject);
    await thunderbird.press('j');
    const profile = await thunderbird.chrome<string>('return PathUtils.profileDir');
    await waitFor(async () => {
      await thunderbird.chrome('folderNamed(args[0]).msgDatabase.commit(1)', LOCAL_FOLDER);
      const { folders } = await junco.json('import', profile, '--dry-run');
      expect(folders).toContainEqual({ name: expect.stringContaining(LOCAL_FOLDER), filing: 'junk', messages: 1 });
    });
  });
}
