import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { LOOPBACK, makeTemporaryFolder, removeFolder } from '../../scripts/rigs/system.ts';

export const CLIENT_SECRET = 'secret-of-the-client';
const MAIL_SCOPE = /mail\.google\.com|IMAP\.AccessAsUser\.All offline_access/;

/** Imitates the sign-in of Google and Microsoft. Each refresh token works once, which is stricter than either. */
export async function startOAuthServer() {
  const codes = new Map<string, Record<string, string>>();
  const state = {
    /** Who signs in, or null to decline. */
    user: 'reader@example.org' as string | null,
    refreshTokens: new Set<string>(),
    accessTokens: new Set<string>(),
    refreshes: 0,
    lifeSeconds: 3600,
    deviceApproved: false,
    down: false,
  };
  const issue = (tokens: Set<string>) => [...tokens.add(randomUUID())].at(-1);

  function refusalOf(form: Record<string, string>) {
    if (form.grant_type === 'refresh_token') {
      state.refreshes++;
      return state.refreshTokens.delete(form.refresh_token ?? '') ? null : 'invalid_grant';
    }
    if (form.device_code) return state.deviceApproved ? null : 'authorization_pending';
    const asked = codes.get(form.code ?? '');
    const challenge = createHash('sha256')
      .update(form.code_verifier ?? '')
      .digest('base64url');
    return asked?.code_challenge === challenge && asked.redirect_uri === form.redirect_uri ? null : 'invalid_grant';
  }

  const app = new Hono()
    .on('GET', ['/o/oauth2/v2/auth', '/oauth2/v2.0/authorize'], (c) => {
      const query = c.req.query();
      const code = randomUUID();
      codes.set(code, query);
      const answer = state.user && MAIL_SCOPE.test(query.scope ?? '') ? `code=${code}` : 'error=access_denied';
      return c.redirect(`${query.redirect_uri}?${answer}&state=${query.state}`);
    })
    .post('/oauth2/v2.0/devicecode', (c) =>
      c.json({
        device_code: 'device',
        user_code: 'WXYZ-1234',
        verification_uri: c.req.url,
        expires_in: 900,
        interval: 1,
      }),
    )
    .on('POST', ['/token', '/oauth2/v2.0/token'], async (c) => {
      if (state.down) return c.text('Try later', 503);
      const form = Object.fromEntries(new URLSearchParams(await c.req.text()));
      const isGoogle = c.req.path === '/token';
      const error = isGoogle && form.client_secret !== CLIENT_SECRET ? 'invalid_client' : refusalOf(form);
      if (error) return c.json({ error }, 400);
      return c.json({
        token_type: 'Bearer',
        expires_in: state.lifeSeconds,
        access_token: issue(state.accessTokens),
        refresh_token: issue(state.refreshTokens),
      });
    })
    .post('/introspect', async (c) => {
      const token = new URLSearchParams(await c.req.text()).get('token') ?? '';
      return c.json({ active: String(state.accessTokens.has(token)), email: state.user });
    });

  const server = serve({ fetch: app.fetch, hostname: LOOPBACK, port: 0, overrideGlobalObjects: false }) as Server;
  await once(server, 'listening');
  const issuer = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const folder = makeTemporaryFolder('oauth');
  chmodSync(folder, 0o755);
  writeFileSync(
    join(folder, 'oauth2.conf'),
    `introspection_mode = post\nintrospection_url = ${issuer}/introspect\nactive_attribute = active\nactive_value = true\n`,
  );

  return Object.assign(state, {
    issuer,
    /** Makes Dovecot accept this server's tokens. */
    dovecotConfig: `auth_mechanisms = plain xoauth2
      passdb {
        driver = oauth2
        mechanisms = xoauth2
        args = ${folder}/oauth2.conf
      }`,
    close() {
      server.close().closeAllConnections();
      removeFolder(folder);
    },
  });
}
