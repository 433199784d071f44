import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect, createServer as createTcpServer, type Server } from 'node:net';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, startChromium, tabTo } from '../rigs/chromium.ts';
import { type Junco, openJunco } from '../rigs/junco.ts';
import { forThisTest } from '../rigs/scene.ts';

let browser: Browser;
let junco: Junco;
let agent: Awaited<ReturnType<Junco['start']>>;

beforeAll(async () => {
  [browser, junco] = await Promise.all([startChromium(), openJunco()]);
  agent = await junco.start();
});
afterAll(() => Promise.all([browser?.close(), junco?.close()]));

const newLink = async () => new URL((await junco.json('dashboard')).url);
const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();

async function visit(url: URL | string) {
  const page = await forThisTest(await browser.newContext()).newPage();
  await page.goto(String(url));
  return page;
}

async function listen(server: Server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test('a link signs in one tab, once, and leaves no key or cookie behind', async () => {
  const link = await newLink();
  const page = await visit(link);
  await heading(page, 'Overview');
  expect(page.url()).toBe(link.origin + link.pathname);
  expect(await page.context().cookies()).toEqual([]);
  await page.reload();
  await heading(page, 'Overview');

  const second = await visit(link);
  await heading(second, 'This link has expired or been used');
  expect(await accessibilityFaults(second)).toEqual([]);
  await second.goto(String(await newLink()));
  await heading(second, 'Overview');
});

test('through a tunnel on another port, the keyboard alone changes a setting', async () => {
  const link = await newLink();
  const agentPort = Number(link.port);
  const tunnel = createTcpServer((near) => {
    const far = connect(agentPort, '127.0.0.1').on('error', () => near.destroy());
    near
      .on('error', () => far.destroy())
      .pipe(far)
      .pipe(near);
  });
  link.host = `localhost:${await listen(tunnel)}`;
  const page = await visit(link);
  await heading(page, 'Overview');
  await tabTo(page, 'nav a[href="#senders"]');
  await page.keyboard.press('Enter');
  await tabTo(page, 'main form input');
  await page.keyboard.type('friend@example.org\n');
  await expect.poll(() => junco.run('whitelist', 'list'), { timeout: 30_000 }).toContain('friend@example.org');
});

test('a page on another port cannot call, read or frame it, even knowing a token', async () => {
  const link = await newLink();
  const base = link.origin + link.pathname;
  const page = await visit(link);
  await heading(page, 'Overview');
  const { token } = JSON.parse(await page.evaluate(() => sessionStorage.getItem('junco-session')!));
  const unused = await newLink();
  const port = await listen(createServer((_, response) => response.setHeader('content-type', 'text/html').end('<p>')));
  await page.goto(`http://127.0.0.1:${port}/`);

  const outcomes = await page.evaluate(
    async ({ base, token, key }) => {
      const outcome = (attempt: Promise<unknown>) =>
        attempt.then(
          () => 'allowed',
          () => 'refused',
        );
      const embed = (tag: string, src: string) =>
        new Promise((onload, onerror) =>
          document.body.append(Object.assign(document.createElement(tag), { src, onload, onerror })),
        );
      await outcome(fetch(`${base}sign-in`, { method: 'POST', mode: 'no-cors', body: key }));
      await outcome(embed('iframe', base));
      const headers = { authorization: `Bearer ${token}` };
      const opened = open(base)!;
      while (!opened.closed) await new Promise((later) => setTimeout(later, 20));
      return {
        stored: sessionStorage.length,
        call: await outcome(fetch(`${base}call/status`, { method: 'POST', headers, body: '{}' })),
        read: await outcome(fetch(base)),
        script: await outcome(embed('script', `${base}texts.js`)),
        image: await outcome(embed('img', `${base}icons/junco.svg`)),
      };
    },
    { base, token, key: unused.hash.split('=')[1] },
  );
  expect(outcomes).toEqual({ stored: 0, call: 'refused', read: 'refused', script: 'refused', image: 'refused' });
  expect(page.frames()[1].url()).toMatch(/^chrome-error:/);
  await heading(await visit(unused), 'Overview');
});

test('once the agent stops, the tab and the command say so, and a program on its port gets no call', async () => {
  const link = await newLink();
  const page = await visit(link);
  await heading(page, 'Overview');
  await agent.stop();
  await page.getByRole('link', { name: 'History' }).click();
  await page.getByText('Junco does not answer').first().waitFor();
  const { code, stderr } = await junco.attempt(['dashboard', '--no-open']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('The running agent serves the dashboard')]);

  const heard: string[] = [];
  const other = createServer((request, response) => {
    heard.push(`${request.method} ${request.headers.authorization}`);
    response.end('{}');
  });
  await listen(other, Number(link.port));
  await heading(page, 'This tab is not signed in');
  expect(new Set(heard)).toEqual(new Set(['GET undefined']));
});
