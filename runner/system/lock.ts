import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { unguessable } from '../../server/episodes/episodes.ts';
import { UsageError } from './errors.ts';

/** What a folder's one writer is doing. */
export type Work = 'server' | 'run' | 'review';

const LOCK = /^(server|run|review)-(\d+)-\w+\.(?:sock|lock)$/;

export const isLock = (name: string): boolean => LOCK.test(name);

/**
 * A server's socket is in its folder, where other containers see it. Runs are also written on Windows and to shared
 * mounts, which hold no sockets, so a run's folder has an empty file with the name of a socket that is elsewhere.
 */
const extensionFor = (work: Work): string => (work === 'server' ? '.sock' : '.lock');

const NAMESPACES: Partial<Record<NodeJS.Platform, string>> = { linux: '\0', win32: '\\\\.\\pipe\\' };

const addressOf = (folder: string, name: string): string =>
  extname(name) === '.sock' ? join(folder, name) : `${NAMESPACES[process.platform] ?? `${tmpdir()}/`}${name}`;

/** A socket's path may have about 100 bytes, so a longer folder is reached through a link. */
const MAX_FOLDER_BYTES = 70;

const TRIES = 5;

/** What to tell the user, given the id of the process that has the folder. */
type InUse = (pid?: string) => string;

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/** The socket of another writer that is alive. Those of dead ones are cleared away. */
async function findRival(folder: string, own: string): Promise<string | undefined> {
  for (const name of readdirSync(folder)) {
    if (name === own || !isLock(name) || extname(name) !== extname(own)) continue;
    if (await answers(addressOf(folder, name))) return name;
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

async function claim(folder: string, shortPath: string, work: Work, refusal: InUse): Promise<() => void> {
  for (let tries = 1; ; tries++) {
    const own = `${work}-${process.pid}-${unguessable().slice(0, 6)}${extensionFor(work)}`;
    const server = createServer((socket) => socket.destroy()).unref();
    await once(server.listen(addressOf(shortPath, own)), 'listening');
    if (work !== 'server') writeFileSync(join(folder, own), '');
    const release = (): void => {
      server.close();
      rmSync(join(folder, own), { force: true });
    };
    // Each listens before it looks, so of two that start together at least one sees the other.
    const rival = await findRival(shortPath, own);
    if (!rival && existsSync(join(folder, own))) return release;
    release();
    if (rival && tries >= TRIES) throw new UsageError(refusal(LOCK.exec(rival)?.[2]));
    await setTimeout(Math.random() * 100);
  }
}

async function withShortPath<T>(folder: string, use: (shortPath: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return use(folder);
  const link = join(tmpdir(), unguessable().slice(0, 12));
  symlinkSync(resolve(folder), link);
  return use(link).finally(() => rmSync(link, { force: true }));
}

/**
 * Makes this process the folder's only writer, and returns the way to let go. The lock is a listening socket, which
 * dies with its process. A process id in a file would not do: ids are used again, and each container has its own.
 */
export const lockFolder = (folder: string, work: Work, refusal: InUse): Promise<() => void> =>
  work === 'server'
    ? withShortPath(folder, (shortPath) => claim(folder, shortPath, work, refusal))
    : claim(folder, folder, work, refusal);

/** Whether a live process has a run's folder for this work. It changes nothing there. */
export async function isLockedFor(folder: string, work: Exclude<Work, 'server'>): Promise<boolean> {
  for (const name of readdirSync(folder).filter((each) => LOCK.exec(each)?.[1] === work))
    if (await answers(addressOf(folder, name))) return true;
  return false;
}
