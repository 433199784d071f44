import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { zipSync } from 'fflate';

const SOURCE = fileURLToPath(new URL('.', import.meta.url));
const PAGES = ['panel', 'dashboard'];

const read = (path) => readFileSync(join(SOURCE, path));
const readJson = (path) => JSON.parse(read(path).toString());
const json = (value) => Buffer.from(JSON.stringify(value, null, 2));
const inFolder = (folder) => readdirSync(join(SOURCE, folder)).map((name) => `${folder}/${name}`);

async function bundle(entryPoints) {
  const { outputFiles } = await build({
    absWorkingDir: SOURCE,
    entryPoints,
    outdir: 'out',
    write: false,
    bundle: true,
    format: 'iife',
    target: ['firefox140', 'chrome123', 'safari17.5'],
    logLevel: 'warning',
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

function page(name, scripts = [name]) {
  const head = [
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Junco</title>',
    `<link rel="icon" href="icons/junco.svg"><link rel="stylesheet" href="${name}.css">`,
    ...scripts.map((script) => `<script defer src="${script}.js"></script>`),
  ];
  return Buffer.from(`<!doctype html><html lang="en"><head>${head.join('')}</head><body></body></html>`);
}

/** Each part of the add-on keeps its strings in a file of its own, and Thunderbird wants them in one. */
function locales() {
  const merged = (locale) => json(Object.assign({}, ...inFolder(locale).map(readJson)));
  return Object.fromEntries(inFolder('_locales').map((locale) => [`${locale}/messages.json`, merged(locale)]));
}

function writeXpi(path, files) {
  // A running Thunderbird may have the old file open.
  writeFileSync(`${path}.${process.pid}`, zipSync(files));
  renameSync(`${path}.${process.pid}`, path);
}

/** The add-on's own dashboard files, with the texts as a script, for the agent to serve. */
function writeBrowserDashboard(folder, addOn) {
  const files = {
    'index.html': page('dashboard', ['texts', 'dashboard']),
    'texts.js': `const juncoTexts = ${addOn['_locales/en/messages.json']};`,
    ...Object.fromEntries(['dashboard.js', 'dashboard.css', 'icons/junco.svg'].map((name) => [name, addOn[name]])),
  };
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** Makes the full package, the one for the add-on store, which accepts no Experiments, and the browser's dashboard. */
export async function buildAddOn(outdir) {
  const manifest = { ...readJson('manifest.json'), version: readJson('../package.json').version };
  const common = {
    ...(await bundle({
      background: 'background/main.ts',
      ...Object.fromEntries(PAGES.map((name) => [name, `${name}/main.tsx`])),
    })),
    ...Object.fromEntries(PAGES.map((name) => [`${name}.html`, page(name)])),
    ...Object.fromEntries(inFolder('icons').map((path) => [path, read(path)])),
    ...locales(),
  };
  writeBrowserDashboard(join(outdir, 'dashboard'), common);
  writeXpi(join(outdir, 'junco-store.xpi'), { ...common, 'manifest.json': json(manifest) });

  const parent = { scopes: ['addon_parent'], paths: [['junco']], events: ['startup'], script: 'experiment/api.js' };
  writeXpi(join(outdir, 'junco.xpi'), {
    ...common,
    'experiment/api.js': (await bundle({ api: 'experiment/api.ts' }))['api.js'],
    'experiment/schema.json': read('experiment/schema.json'),
    'manifest.json': json({
      ...manifest,
      // The Experiment leans on Thunderbird's insides, so it claims no version that it has not run in.
      browser_specific_settings: {
        gecko: { ...manifest.browser_specific_settings.gecko, strict_max_version: '153.*' },
      },
      action: { default_title: '__MSG_commandPanel__', default_label: 'Junco', default_icon: 'icons/junco.svg' },
      experiment_apis: { junco: { schema: 'experiment/schema.json', parent } },
    }),
  });
}
