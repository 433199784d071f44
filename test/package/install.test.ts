import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { accountAddArguments } from '../../scripts/rigs/junco.ts';
import { removeFolder } from '../../scripts/rigs/system.ts';
import { waitFor } from '../../scripts/rigs/wait-for.ts';
import { invitation, PITCH, PITCH_PICTURE, pdf, withFiles } from '../fixtures/attachments.ts';
import { folderWith } from '../rigs/folder-with.ts';
import { startKeyring } from '../rigs/keyring.ts';
import { mbox } from '../rigs/mail-files.ts';
import { ham, message, spam } from '../rigs/messages.ts';
import { startOAuthServer } from '../rigs/oauth-server.ts';
import { forThisTest, seeSpamMoved, trainedPlus } from '../rigs/scene.ts';
import { openTerminal } from '../rigs/terminal.ts';
import { expectToFilter, openInstalled, setInstalledScene } from './installed-scene.ts';
import { copySource } from './source.ts';

const MOST_BYTES = 50_000_000;

const { folder, source, run, borrowPackages, close } = copySource();
const prefix = join(folder, 'global prefix');
const command = join(prefix, 'bin/junco');
const root = join(prefix, 'lib/node_modules/junco');
const dist = join(root, 'dist');

beforeAll(async () => {
  borrowPackages();
  mkdirSync(join(source, 'dist'));
  writeFileSync(join(source, 'dist/chunk-STALE.js'), '');
  await run(source, 'npm', 'pack');
  await run(source, 'npm', 'install', '--global', '--prefix', prefix, `./junco-${manifest.version}.tgz`);
  removeFolder(source);
}, 600_000);
afterAll(close);

const installed = async (selector: string): Promise<{ name: string; path: string }[]> =>
  JSON.parse(await run(root, 'npm', 'query', selector));

test('the tarball holds no stale chunk, and installs globally as a junco that filters', async () => {
  expect(readdirSync(dist)).not.toContain('chunk-STALE.js');
  expect(await run(folder, command, '--version')).toBe(`${manifest.version}\n`);
  await expectToFilter(command, dist);
});

test('it takes at most 50 MB apart from OCR', async () => {
  const optional = Object.keys(manifest.optionalDependencies).map((name) => `[name="${name}"]`);
  const ocr = await installed(optional.flatMap((each) => [each, `${each} *`]).join(', '));
  const bytes = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => join(root, path))
    .filter((path) => !ocr.some((each) => path.startsWith(`${each.path}/`)))
    .reduce((sum, path) => sum + lstatSync(path).size, 0);
  expect(bytes).toBeLessThan(MOST_BYTES);
});

test('no library is both bundled and installed, and each installed one is loaded', async () => {
  const notices = readFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  const bundled = [...notices.matchAll(/^==== (\S+) \S+ \(.*\) ====$/gm)].map(([, name]) => name);
  expect(bundled).toEqual(expect.arrayContaining(['imapflow', 'tldts', 'email-providers', 'preact']));
  expect((await installed(':root *')).map(({ name }) => name).filter((name) => bundled.includes(name))).toEqual([]);

  const code = readdirSync(dist)
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(dist, name), 'utf8').replaceAll('\\\n', ''))
    .join('');
  const isLoaded = (name: string) => new RegExp(`(from|import\\()\\s*"${name}"`).test(code);
  expect(Object.keys(manifest.dependencies).filter((name) => !isLoaded(name))).toEqual([]);
});

describe('what loads only when it is used is there', () => {
  test('PDF, OCR and invitations', async () => {
    const junco = await openInstalled(command);
    const saved = junco.save([
      withFiles([['application/pdf', 'a.pdf', pdf(PITCH)]]),
      withFiles([['image/png', 'a.png', PITCH_PICTURE]]),
      withFiles([['text/calendar', 'a.ics', invitation(PITCH)]]),
    ]);
    const lines = (await junco.run('check', '--json', saved)).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).verdict)).toEqual(['spam', 'spam', 'spam']);
  });

  test('the look-alike letters and the public providers', async () => {
    const junco = await openInstalled(command);
    const disguised = message({ from: 'desk@xn--vllage-pvf.com', body: PITCH.replaceAll('o', '\u043e') });
    expect(await junco.json('check', junco.save([disguised]))).toMatchObject({ verdict: 'spam' });
    expect(createRequire(command)(join(dist, 'lib/unhomoglyph'))('\u043e')).toBe('o');
    expect((await junco.attempt(['whitelist', 'add', '@gmail.com'])).stderr).toContain('Anyone can get an address');
  });

  test('the language model and first names that anonymise', async () => {
    const junco = await openInstalled(command);
    const corpus = join(folderWith({}), 'corpus');
    const saved = junco.save([message({ body: 'Thanks for the ladder, Margaret. See https://village.org/rota' })]);
    await junco.run('export', corpus, '--anonymise', '--format', 'genspam', '--ham', saved);
    const text = readdirSync(corpus)
      .map((name) => readFileSync(join(corpus, name), 'utf8'))
      .join('');
    expect(text).toContain('ladder');
    expect(text).not.toMatch(/Margaret|village/);
  });

  test('zip and CSV', async () => {
    const junco = await openInstalled(command);
    const files = folderWith({
      'mail.zip': zipSync({ 'Mail/Spam.mbox': Buffer.from(mbox(spam(), spam())) }),
      'contacts.csv': 'Name,E-mail Address\r\nAnn,ann@orchard.test\r\n',
    });
    await junco.run('import', join(files, 'mail.zip'));
    expect(await junco.lessons()).toEqual(trainedPlus({ spam: 2 }));
    await junco.run('whitelist', 'import', join(files, 'contacts.csv'));
    expect(await junco.run('whitelist', 'list', 'ann@')).toContain('ann@orchard.test');
  });

  test('worker threads', async () => {
    // Whether a command calls on them depends on the machine's cores and speed.
    const { Piscina } = createRequire(join(dist, 'junco.js'))('piscina');
    const workers = new Piscina({ filename: join(dist, 'read-worker.js'), maxThreads: 1 });
    onTestFinished(() => workers.destroy());
    expect(JSON.stringify(await workers.run({ raws: [ham({ from: 'ann@orchard.org' })] }))).toContain('orchard.org');
  });

  test('the prompts of setup', async () => {
    const terminal = openTerminal(await openInstalled(command), 'setup', { COMMAND: command });
    await terminal.answer('Your email address', '\u0003');
    expect(await terminal.ended).toBe(130);
  });

  test('OAuth, the keychain, and the running agent with its timed jobs', async () => {
    const oauth = forThisTest(await startOAuthServer());
    vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', forThisTest(await startKeyring()).address);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { junco, login, person } = await setInstalledScene(command, { config: oauth.dovecotConfig });
    const signIn = junco.launch([
      ...accountAddArguments('main', login).filter((word) => word !== '--password-stdin'),
      ...`--oauth microsoft --client-id mine --issuer ${oauth.issuer} --secret-store keychain`.split(' '),
    ]);
    await fetch(await waitFor(() => /^http:\S+$/m.exec(signIn.output.stderr)?.[0] ?? false));
    expect(await signIn.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("system's keychain") });

    const agent = await junco.start();
    await seeSpamMoved(person);
    await agent.stop();
    expect(await agent.ended).toMatchObject({ code: 0 });
  });
});

test('uninstalling removes the command', async () => {
  await run(folder, 'npm', 'uninstall', '--global', '--prefix', prefix, 'junco');
  expect(readdirSync(join(prefix, 'bin'))).toEqual([]);
});
