import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, onTestFinished, test } from 'vitest';
import { launchd } from '../../../agent/service/os/launchd.ts';
import { taskScheduler } from '../../../agent/service/os/task-scheduler.ts';
import { makeTemporaryFolder, removeFolder } from '../../../scripts/rigs/system.ts';

const texts = (xml: string, tag: string) =>
  DomUtils.getElementsByTagName(tag, parseDocument(xml, { xmlMode: true })).map(DomUtils.textContent);

test('any path comes back unchanged from the launchd property list', () => {
  const path = fc.string({ unit: fc.constantFrom('a', ' ', '"', "'", '%', '$', '&amp;', '<', '>', 'é', '\\') });
  const manager = launchd('junco');
  fc.assert(
    fc.property(path, path, path, (node, junco, home) => {
      const list = manager.render({ node, junco, environment: { JUNCO_HOME: home } })[manager.definition];
      expect(texts(String(list), 'string')).toEqual(['local.junco', node, junco, 'run', home]);
    }),
    { seed: 1 },
  );
});

test('the Windows task quotes its paths, and its launcher runs Junco with its variables', () => {
  const folder = makeTemporaryFolder(`Jo's & $ 5% é`);
  onTestFinished(() => removeFolder(folder));
  const junco = join(folder, 'junco.cjs');
  writeFileSync(junco, `require('node:fs').writeFileSync(process.env.JUNCO_HOME + '/ran', process.argv[2]);`);
  const manager = taskScheduler('junco', folder);
  const files = manager.render({ node: 'C:\\Program Files\\node.exe', junco, environment: { JUNCO_HOME: folder } });
  const launcher = manager.companions[0]!;

  const task = Buffer.from(files[manager.definition]!).toString('utf16le');
  expect(texts(task, 'Arguments')).toEqual([`--headless "C:\\Program Files\\node.exe" "${launcher}"`]);
  writeFileSync(launcher, files[launcher]!);
  expect(spawnSync(process.execPath, [launcher], { timeout: 30_000 }).status).toBe(0);
  expect(readFileSync(join(folder, 'ran'), 'utf8')).toBe('run');
});
