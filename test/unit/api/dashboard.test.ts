import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { findAgent } from '../../../agent/cli/agent-client.ts';
import { serveApi } from '../../../agent/service/api-server.ts';
import { DashboardSessions } from '../../../agent/service/dashboard-sessions.ts';
import { DAY, MINUTE } from '../../../shared/time.ts';
import { temporaryHome } from '../store/temporary-home.ts';

async function signedIn() {
  const home = temporaryHome();
  const calls = [];
  const api = await serveApi(home, async (name) => calls.push(name));
  onTestFinished(() => api.close());
  const link = new URL((await (await findAgent(home))('dashboardLink', {})).url);
  const send = async (path, headers, body) => {
    const options = { host: '127.0.0.1', port: link.port, path, method: body ? 'POST' : 'GET', agent: false };
    const sent = request({ ...options, headers: { origin: link.origin, ...headers } });
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const { token } = JSON.parse((await send('/dashboard/sign-in', {}, link.hash.split('=')[1])).body);
  const post = (path, headers) => send(path, { authorization: `Bearer ${token}`, ...headers }, '{}');
  return { calls, send, post };
}

test.each([
  ['its own page', '/dashboard/call/status', {}, 200],
  ['a tunnel', '/dashboard/call/status', { host: 'localhost:9', origin: 'http://localhost:9' }, 200],
  ['no token', '/dashboard/call/status', { authorization: '' }, 401],
  ['another port', '/dashboard/call/status', { origin: 'http://127.0.0.1:9' }, 403],
  ['a sandboxed page', '/dashboard/call/status', { origin: 'null' }, 403],
  ['another name', '/dashboard/call/status', { host: 'localhost.test', origin: 'http://localhost.test' }, 403],
  ['a tab that wants a backup', '/dashboard/call/backup', {}, 403],
  ['a tab that wants another link', '/dashboard/call/dashboardLink', {}, 403],
  ["a tab's token on the add-on's API", '/v1/status', { origin: '' }, 401],
])('a call from %s to %s', async (_, path, headers, status) => {
  const { post, calls } = await signedIn();
  expect((await post(path, headers)).status).toBe(status);
  expect(calls).toEqual(status === 200 ? ['status'] : []);
});

test('the page may not be framed or cached, and no other file is served', async () => {
  const { send } = await signedIn();
  const { status, headers } = await send('/dashboard/');
  expect([status, headers['cache-control']]).toEqual([200, 'no-store']);
  expect(headers['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect((await send('/dashboard/..%2Fjunco.js')).status).toBe(403);
});

test('a link expires after ten minutes, and a session after a week without use', () => {
  const sessions = new DashboardSessions();
  const [first, second] = [sessions.offer(0), sessions.offer(0)];
  const bearer = `Bearer ${sessions.signIn(first.key, 10 * MINUTE).token}`;
  expect(sessions.signIn(second.key, 11 * MINUTE)).toBeNull();
  expect([6, 12, 20].map((days) => sessions.admit(bearer, days * DAY))).toEqual([true, true, false]);
});
