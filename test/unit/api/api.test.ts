import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { findAgent } from '../../../agent/cli/agent-client.ts';
import { readAddress } from '../../../agent/service/api-address.ts';
import { BODY_BYTES } from '../../../agent/service/api-operations.ts';
import { serveApi } from '../../../agent/service/api-server.ts';
import { sign } from '../../../agent/service/pairing.ts';
import { agentClaim, pairingClaim, parseCode, TOKEN_ID_CLAIM } from '../../../shared/pairing.ts';
import { JuncoError } from '../../../shared/errors.ts';
import { temporaryHome } from '../store/temporary-home.ts';

async function serve(home = temporaryHome()) {
  const calls = [];
  const api = await serveApi(home, async (name, body) => {
    if (name === 'undo') throw new JuncoError('There is nothing to undo.');
    calls.push(name);
    return body;
  });
  let closed;
  const close = () => (closed ??= api.close());
  onTestFinished(close);
  return { home, calls, close, ...readAddress(home) };
}

async function post({ port, token }, { path = '/v1/status', method = 'POST', headers = {}, body = '{}' } = {}) {
  const options = { host: '127.0.0.1', port, path, method, agent: false };
  const sent = request({ ...options, headers: { authorization: `Bearer ${token}`, ...headers } });
  const [response] = await once(sent.end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: JSON.parse(await text(response)) };
}

/** Another program on a port, which records all that it is sent. */
async function otherProgram(port) {
  const heard = [];
  const answer = async (incoming, response) => {
    heard.push(`${incoming.method} ${incoming.url} ${incoming.rawHeaders.join(' ')} ${await text(incoming)}`);
    response.end('{}');
  };
  const server = createServer((incoming, response) => void answer(incoming, response));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return heard;
}

test('a command reaches the agent, with mail as base64 and failures as sentences', async () => {
  const { home } = await serve();
  const call = await findAgent(home);
  const raw = Uint8Array.of(9, 0, 255, 9).subarray(1, 3);
  expect(await call('check', { messages: [{ source: 'é', raw }] })).toEqual({
    messages: [{ source: 'é', raw: 'AP8=' }],
  });
  await expect(call('undo', {})).rejects.toEqual(new JuncoError('There is nothing to undo.'));
});

test.each([
  ['no token', { headers: { authorization: '' } }, 401],
  ['a wrong token', { headers: { authorization: 'Bearer wrong' } }, 401],
  ['another Host', { headers: { host: 'mail.example.org' } }, 403],
  ['an unknown operation', { path: '/v1/constructor' }, 404],
  ['a body that is not JSON', { body: '{' }, 400],
  ['a body past the limit', { headers: { 'content-length': BODY_BYTES + 1 } }, 413],
  [
    "a browser's preflight",
    { method: 'OPTIONS', body: '', headers: { authorization: '', origin: 'https://example.org' } },
    403,
  ],
])('a request with %s is refused', async (_name, options, status) => {
  const api = await serve();
  const response = await post(api, options);
  expect(response).toMatchObject({ status, body: { error: expect.any(String) } });
  expect(response.headers).not.toHaveProperty('access-control-allow-origin');
  expect(api.calls).toEqual([]);
});

test('a restart keeps the port and the token', async () => {
  const first = await serve();
  await first.close();
  expect(await findAgent(first.home)).toBeNull();
  await serve(first.home);
  expect((await post(first)).status).toBe(200);
});

test('when the old port is taken, the agent takes a new port and a new token', async () => {
  const first = await serve();
  await first.close();
  await otherProgram(first.port);
  const second = await serve(first.home);
  expect(second.port).not.toBe(first.port);
  expect(second.token).not.toBe(first.token);
});

test('a program that has taken the port is sent neither the token nor a password', async () => {
  const { home, close, port, token } = await serve();
  const call = await findAgent(home);
  await close();
  writeFileSync(home.api, JSON.stringify({ version: 1, port, token, pid: process.pid }));
  const heard = await otherProgram(port);

  expect(await findAgent(home)).toBeNull();
  await expect(call('accountSet', { name: 'work', changes: {}, password: 'hunter2' })).rejects.toThrow(JuncoError);
  expect(heard).toHaveLength(2);
  for (const secret of [token, 'hunter2', 'POST']) expect(heard.join()).not.toContain(secret);
});

async function pairAddOn(api) {
  const { port, secret } = parseCode((await post(api, { path: '/v1/pairingCode' })).body.code);
  const body = JSON.stringify({ nonce: 'n', proof: sign(secret, pairingClaim(port, 'n')), ownToken: true });
  return { port, token: (await post(api, { path: '/v1/pair', body })).body.token };
}

test('unpairing ends one add-on’s token for good, and no other', async () => {
  const api = await serve();
  const [leaving, staying] = [await pairAddOn(api), await pairAddOn(api)];
  const statuses = () => Promise.all([leaving, staying, api].map(async (client) => (await post(client)).status));
  await post(leaving, { path: '/v1/unpair' });
  expect(await statuses()).toEqual([401, 200, 200]);
  await api.close();
  await serve(api.home);
  expect(await statuses()).toEqual([401, 200, 200]);
  const proof = await fetch(
    `http://127.0.0.1:${api.port}/v1/proof?challenge=c&id=${sign(staying.token, TOKEN_ID_CLAIM)}`,
  );
  expect(await proof.text()).toBe(sign(staying.token, agentClaim(api.port, 'c')));
});

test('unpairing an add-on that holds the main token replaces it, and commands carry on', async () => {
  const api = await serve();
  await post(api, { path: '/v1/unpair' });
  expect((await post(api)).status).toBe(401);
  expect(await (await findAgent(api.home))('status', {})).toEqual({});
});
