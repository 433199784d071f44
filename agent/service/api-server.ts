import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { DASHBOARD_PATH, LINK_FRAGMENT } from '../../shared/dashboard.ts';
import { JuncoError, messageOf } from '../../shared/errors.ts';
import type { Call, Replies } from '../../shared/replies.ts';
import { writeAtomically } from '../store/atomic-file.ts';
import type { Home } from '../store/home.ts';
import { versionedJson } from '../store/json-file.ts';
import { ADDRESS_VERSION, API_HOST, type ApiAddress, proofOf, readAddress } from './api-address.ts';
import { answerOperation, limitBody, SIGN_IN_BYTES } from './api-operations.ts';
import { ApiTokens, newToken } from './api-tokens.ts';
import { dashboardApp } from './dashboard-server.ts';
import { DashboardSessions } from './dashboard-sessions.ts';
import { Pairing } from './pairing.ts';

const CLOSING_GRACE_MS = 1000;

function createApp(address: ApiAddress, tokens: ApiTokens, call: Call): Hono {
  const app = new Hono();
  // A web page can point a name of its own at loopback, but cannot choose the Host header.
  const hosts = [`${API_HOST}:${address.port}`, `localhost:${address.port}`];
  const pairing = new Pairing(address);
  const sessions = new DashboardSessions();

  // The dashboard has guards of its own. What it does not answer falls through to those below.
  app.route(DASHBOARD_PATH, dashboardApp(sessions, call));
  app.use(async (context, next) =>
    hosts.includes(context.req.header('host') ?? '')
      ? next()
      : context.json({ error: `Junco answers only as ${hosts[0]}.` }, 403),
  );
  app.use(async (context, next) =>
    /^(moz-extension:|$)/.test(context.req.header('origin') ?? '')
      ? next()
      : context.json({ error: 'Web pages cannot use this API.' }, 403),
  );
  app.post('/v1/pair', bodyLimit({ maxSize: SIGN_IN_BYTES }), async (context) => {
    const { nonce, proof, ownToken } = await context.req
      .json<Record<string, unknown>>()
      .catch((): Record<string, unknown> => ({}));
    const issue = ownToken === true ? (): string => tokens.issue() : undefined;
    return context.json(pairing.complete(String(nonce), String(proof), Date.now(), issue));
  });
  app.get('/v1/proof', (context) => {
    const { id = '', challenge = '' } = context.req.query();
    return context.text(proofOf({ port: address.port, token: tokens.withId(id) }, challenge));
  });
  app.use(async (context, next) =>
    tokens.inHeader(context.req.header('authorization'))
      ? next()
      : context.json({ error: 'The token is missing or wrong.' }, 401),
  );
  app.use(limitBody);
  app.post('/v1/unpair', (context) => {
    const token = tokens.inHeader(context.req.header('authorization'));
    if (token) tokens.revoke(token);
    return context.json({});
  });
  app.post('/v1/pairingCode', (context) => context.json(pairing.begin(Date.now())));
  app.post('/v1/dashboardLink', (context) => {
    const { key, expiresAt } = sessions.offer(Date.now());
    const url = `http://${hosts[0]}${DASHBOARD_PATH}${LINK_FRAGMENT}${key}`;
    return context.json({ url, expiresAt } satisfies Replies['dashboardLink']);
  });
  app.post('/v1/:operation', answerOperation(call));
  app.notFound((context) =>
    context.json({ error: 'The running agent has no such operation; restart it if you have upgraded Junco.' }, 404),
  );
  app.onError((error, context) => context.json({ error: messageOf(error) }, error instanceof JuncoError ? 400 : 500));
  return app;
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, API_HOST), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Serves `call` on loopback, keeping the last port and token where it can so that paired clients still connect. */
export async function serveApi(home: Home, call: Call): Promise<{ close(): Promise<void> }> {
  const previous = readAddress(home);
  const server = createServer({ keepAliveTimeout: 60_000 });
  const port = await listen(server, previous?.port ?? 0).catch(() => listen(server, 0));
  // Whatever took the old port may have been sent the old token.
  const kept = previous?.port === port ? previous : { token: newToken() };
  const address: ApiAddress = { ...kept, port, pid: process.pid };
  const save = (current: ApiAddress): void => writeAtomically(home.api, versionedJson(ADDRESS_VERSION, current));
  const app = createApp(address, new ApiTokens(address, save), call);
  const respond = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void respond(request, response));

  try {
    save(address);
  } catch (error) {
    server.close();
    throw error;
  }
  return {
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await once(server.close(), 'close');
      clearTimeout(cutOff);
      save({ ...address, pid: null });
    },
  };
}
