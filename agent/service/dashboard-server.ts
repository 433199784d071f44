import { readFile } from 'node:fs/promises';
import { Hono, type HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import type { Call } from '../../shared/replies.ts';
import type { OperationName } from '../../shared/requests.ts';
import { builtFile } from '../built-file.ts';
import { answerOperation, limitBody, SIGN_IN_BYTES } from './api-operations.ts';
import type { DashboardSessions } from './dashboard-sessions.ts';

/** Any port, since an SSH tunnel has its own. A page that points a name of its own at loopback does not match. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;
const FILES = ['index.html', 'dashboard.js', 'dashboard.css', 'texts.js', 'icons/junco.svg'];
/** These would give a tab access that outlasts its session, or the use of any path on the agent's disk. */
const COMMAND_LINE_ONLY: OperationName[] = ['pairingCode', 'dashboardLink', 'backup', 'restore'];

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: 'DENY',
  crossOriginOpenerPolicy: 'same-origin',
  crossOriginResourcePolicy: 'same-origin',
  // With no-referrer, a browser may send "Origin: null" on the page's own calls.
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
});

/** Another page may link to the dashboard, and nothing more. To a browser, another port is "same-site". */
function isOwnRequest(request: HonoRequest): boolean {
  if (request.method === 'POST') return request.header('origin') === `http://${request.header('host')}`;
  return request.header('sec-fetch-dest') === 'document' || !request.header('sec-fetch-site')?.endsWith('-site');
}

/** The dashboard's files and calls. It sets no cookie, as a browser would send that to every port of this host. */
export function dashboardApp(sessions: DashboardSessions, call: Call): Hono {
  const app = new Hono();
  const signedOut = { error: 'This tab is not signed in; run "junco dashboard" for a new link.' };

  app.use(HEADERS, async (context, next) => {
    if (!LOOPBACK_HOST.test(context.req.header('host') ?? ''))
      return context.json({ error: 'The dashboard answers only as 127.0.0.1 or localhost.' }, 403);
    if (!isOwnRequest(context.req)) return context.json({ error: 'Other web pages cannot use the dashboard.' }, 403);
    await next();
    context.header('cache-control', 'no-store');
  });
  for (const file of FILES) {
    app.get(file === 'index.html' ? '/' : `/${file}`, async (context) =>
      context.body(await readFile(builtFile(`dashboard/${file}`), 'utf8'), 200, {
        'content-type': getMimeType(file) ?? 'text/plain',
      }),
    );
  }
  app.post('/sign-in', bodyLimit({ maxSize: SIGN_IN_BYTES }), async (context) => {
    const session = sessions.signIn(await context.req.text(), Date.now());
    return session ? context.json(session) : context.json(signedOut, 401);
  });
  app.get('/proof', (context) => {
    const { session = '', challenge = '' } = context.req.query();
    return context.text(sessions.prove(session, challenge, Date.now()) ?? '');
  });
  app.post(
    '/call/:operation',
    async (context, next) => {
      if (!sessions.admit(context.req.header('authorization') ?? '', Date.now())) return context.json(signedOut, 401);
      if (COMMAND_LINE_ONLY.some((name) => name === context.req.param('operation')))
        return context.json({ error: 'Only the junco command can do that.' }, 403);
      return next();
    },
    limitBody,
    answerOperation(call),
  );
  return app;
}
