import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const DOCS = readdirSync('docs', { recursive: true }).map((name) => join('docs', name));
const PAGES = ['README.md', 'CHANGELOG.md', ...DOCS.filter((path) => path.endsWith('.md'))];

const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function linksOf(page) {
  return [...readFileSync(page, 'utf8').matchAll(/]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test('every link in the manual leads to a file and a heading that exist', () => {
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(PAGES.flatMap(linksOf).filter(isBroken)).toEqual([]);
});

test('every page is linked from another', () => {
  const linked = PAGES.flatMap(linksOf).flatMap(({ page, target }) => (page === target ? [] : [target]));
  expect(PAGES.filter((page) => page.startsWith('docs') && !linked.includes(page))).toEqual([]);
});
