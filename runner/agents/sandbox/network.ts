import { createServer, type IncomingMessage, type Server } from 'node:http';
import { isIPv4 } from 'node:net';
import { join } from 'node:path';
import { unique } from '../../../server/values/text.ts';
import { readHost } from '../../input/sandbox-settings.ts';
import { LOOPBACK, PATIENT } from '../../system/listen.ts';
import { listenAt, openRelay, type Relay } from '../../system/relay.ts';

export interface AllowedHost {
  name: string;
  port: number;
  /** What the name stands for inside. */
  address: string;
}

/** Each name gets a loopback address of its own, so a client reaches it as usual, with no proxy and with TLS end to end. */
export function allowedHosts(texts: readonly string[]): AllowedHost[] {
  const hosts = texts.map(readHost);
  const names = unique(hosts.map(({ name }) => name));
  const addressOf = (name: string): string => {
    if (isIPv4(name)) return name;
    const index = names.indexOf(name);
    return name === 'localhost' ? LOOPBACK : `127.77.${Math.floor(index / 250)}.${(index % 250) + 1}`;
  };
  const allowed = hosts.map((host) => ({ ...host, address: addressOf(host.name) }));
  return [...new Map(allowed.map((host) => [`${host.address}:${host.port}`, host])).values()];
}

export const hostsFile = (hosts: readonly AllowedHost[]): string =>
  unique([
    `${LOOPBACK} localhost sandbox\n`,
    ...hosts.flatMap(({ name, address }) => (isIPv4(name) || address === LOOPBACK ? [] : `${address} ${name}\n`)),
  ]).join('');

export const gateOf = (index: number): string => `host-${index}`;

export const openHostGate = (folder: string, { name, port }: AllowedHost, index: number): Promise<Relay> =>
  openRelay({ path: join(folder, gateOf(index)) }, { host: name, port });

function staysWithin({ url = '', headers }: IncomingMessage, folders: readonly string[]): boolean {
  const whole = `http://${headers.host}${url}`;
  if (!url.startsWith('/') || !/^[\w.:-]+$/.test(headers.host ?? '') || !URL.canParse(whole)) return false;
  return folders.some((folder) => `${new URL(whole).pathname}/`.startsWith(`${folder}/`));
}

/** Hands the store the requests for one episode and for the shared assets, and no others. */
export function openEpisodeGate(path: string, store: Server, episodePath: string): Promise<Relay> {
  const gate = createServer(PATIENT, (request, response) => {
    if (staysWithin(request, [episodePath, '/assets'])) store.emit('request', request, response);
    else response.writeHead(403).end('The sandbox reaches only its own episode.\n');
  });
  return listenAt(gate, { path });
}
