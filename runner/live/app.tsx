import { Hono, type MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import { NONCE, type SecureHeadersVariables, secureHeaders } from 'hono/secure-headers';
import { isToken } from '../serve/token.ts';
import { listen } from '../system/listen.ts';
import type { Board } from './boards.ts';
import { BoardView, LivePage } from './page.tsx';

/** A tunnel may change the port. Any other name is that of a site which was pointed at this machine. */
const OWN_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

/** The token is in the address, since a cookie would also go to the store's port, and to an agent's. */
const admit =
  (token: string): MiddlewareHandler =>
  async (c, next) => {
    const { hostname, origin } = new URL(c.req.url);
    c.header('Cache-Control', 'no-store');
    if (!OWN_NAMES.includes(hostname) || (c.req.header('Origin') ?? origin) !== origin)
      return c.text('The live page answers only at 127.0.0.1 or localhost, and to no other site.', 403);
    if (!isToken(c.req.query('token'), token)) return c.text('Open the whole link that Shopdrill printed.', 401);
    return next();
  };

export function createLiveApp(board: Board, token: string): Hono<{ Variables: SecureHeadersVariables }> {
  const app = new Hono<{ Variables: SecureHeadersVariables }>();
  const contentSecurityPolicy = {
    defaultSrc: ["'none'"],
    scriptSrc: [NONCE],
    styleSrc: ["'unsafe-inline'"],
    imgSrc: ['blob:', 'data:'],
    connectSrc: ["'self'"],
    frameAncestors: ["'none'"],
  };
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }), admit(token));
  app.get('/live', (c) => c.html(html`<!doctype html>${<LivePage board={board} nonce={c.var.secureHeadersNonce} />}`));
  app.get('/live/board', (c) => c.html(<BoardView board={board} />));
  app.get('/live/screens/:id', async (c) => {
    const jpeg = await board
      .underWay()
      .find(({ id }) => id === c.req.param('id'))
      ?.onlooker?.screen();
    return jpeg ? c.body(new Uint8Array(jpeg), 200, { 'Content-Type': 'image/jpeg' }) : c.body(null, 204);
  });
  return app;
}

/** On a loopback port of its own, wherever the store and the control API listen. `link` holds the token. */
export async function serveLivePage(
  board: Board,
  token: string,
  port = 0,
): Promise<{ link: string; close(): Promise<void> }> {
  const { url, close } = await listen(createLiveApp(board, token), { port });
  return { link: `${url}/live?token=${token}`, close };
}
