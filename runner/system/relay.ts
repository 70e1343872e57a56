import { once } from 'node:events';
import { connect, createServer, type ListenOptions, type NetConnectOpts, type Server, type Socket } from 'node:net';

const MAX_CONNECTIONS = 512;

export interface Relay {
  /** 0 for a Unix socket. */
  port: number;
  stopListening(): void;
  /** Also ends its connections. */
  close(): void;
}

export async function listenAt(server: Server, at: ListenOptions): Promise<Relay> {
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(at), 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' ? (address?.port ?? 0) : 0,
    stopListening: () => server.close(),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Passes each connection on, byte for byte, once `ready` is done. */
export function openRelay(from: ListenOptions, to: NetConnectOpts, ready?: () => Promise<unknown>): Promise<Relay> {
  const options = { noDelay: true, allowHalfOpen: true };
  const server = createServer(options, async (client) => {
    client.on('error', () => client.destroy());
    await ready?.();
    if (client.destroyed) return;
    const target = connect({ ...to, ...options }).on('error', () => client.destroy());
    client.on('close', () => target.destroySoon()).pipe(target);
    target.on('close', () => client.destroySoon()).pipe(client);
  });
  return listenAt(server, from);
}
