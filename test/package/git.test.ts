import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { removeFolder } from '../../scripts/rigs/system.ts';
import { PITCH_PICTURE, withFiles } from '../fixtures/attachments.ts';
import { forThisTest } from '../rigs/scene.ts';
import { expectToFilter, openInstalled } from './installed-scene.ts';
import { copySource } from './source.ts';

test('a git address installs as a junco that filters, also without OCR', async () => {
  const { folder, source, run } = forThisTest(copySource());
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false'];
  await run(source, 'git', ...author, 'commit', '--quiet', '--message=Source');
  const project = join(folder, 'my project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', `git+${pathToFileURL(source).href}`);
  for (const name of Object.keys(manifest.optionalDependencies)) removeFolder(join(project, 'node_modules', name));

  const command = join(project, 'node_modules/.bin/junco');
  expect(await run(project, command, '--version')).toBe(`${manifest.version}\n`);
  await expectToFilter(command, join(project, 'node_modules/junco/dist'));
  const junco = await openInstalled(command);
  const picture = withFiles([['image/png', 'a.png', PITCH_PICTURE]]);
  expect(await junco.run('check', junco.save([picture]))).toContain('OCR is not installed');
});
