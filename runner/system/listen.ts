import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UsageError } from './errors.ts';

export interface Address {
  host?: string;
  /** 0 picks a free one. */
  port?: number;
}

export interface Listener {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export const LOOPBACK = '127.0.0.1';

/**
 * With Node's own timeouts, a busy spell ends by resetting connections on which the next request is already waiting,
 * and a spare connection that a client opened and has not used yet is answered with 408 just as it sends on it.
 * A longer timeout only takes a longer spell, so idle connections are left for their clients to close.
 */
export const PATIENT: ServerOptions = { keepAliveTimeout: 0, headersTimeout: 0, requestTimeout: 0 };

export const listensEverywhere = (host: string): boolean => host === '0.0.0.0' || host === '::';

const MAX_DISCARDED = 64 * 2 ** 20;

/** The rest of a body that was refused as too large. Left unread, it would fail the client's next request on that connection. */
function discardRest(request: IncomingMessage): void {
  if (request.complete && request.readableLength === 0) return;
  let discarded = 0;
  request.removeAllListeners('data').on('data', (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > MAX_DISCARDED) request.socket.destroy();
  });
  request.resume();
}

export async function listen(
  app: { fetch(request: Request): Response | Promise<Response> },
  { host = LOOPBACK, port = 0 }: Address = {},
): Promise<Listener> {
  const answer = getRequestListener(app.fetch, { autoCleanupIncoming: false });
  const server = createServer(PATIENT, (request, response) => {
    response.once('finish', () => discardRest(request));
    return answer(request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new UsageError(`Port ${port} is already in use on ${host}. Choose another, or 0 for any free one.`);
    throw new UsageError(`Cannot listen on ${host}, port ${port}: ${message}`);
  }
  const name = listensEverywhere(host) ? LOOPBACK : host.includes(':') ? `[${host}]` : host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    server,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
