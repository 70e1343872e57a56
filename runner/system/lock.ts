import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { unguessable } from '../../server/episodes/episodes.ts';
import { UsageError } from './errors.ts';

/** What a folder's one writer is doing. */
export type Work = 'server' | 'run' | 'review';

const SOCKET = /^(server|run|review)-(\d+)-\w+\.sock$/;

export const isLock = (name: string): boolean => SOCKET.test(name);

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
    if (name === own || !isLock(name)) continue;
    if (await answers(join(folder, name))) return name;
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

async function claim(folder: string, shortPath: string, work: Work, refusal: InUse): Promise<() => void> {
  for (let tries = 1; ; tries++) {
    const own = `${work}-${process.pid}-${unguessable().slice(0, 6)}.sock`;
    const server = createServer((socket) => socket.destroy()).unref();
    await once(server.listen(join(shortPath, own)), 'listening');
    const release = (): void => {
      server.close();
      rmSync(join(folder, own), { force: true });
    };
    // Each listens before it looks, so of two that start together at least one sees the other.
    const rival = await findRival(shortPath, own);
    if (!rival && existsSync(join(folder, own))) return release;
    release();
    if (rival && tries >= TRIES) throw new UsageError(refusal(SOCKET.exec(rival)?.[2]));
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
  withShortPath(folder, (shortPath) => claim(folder, shortPath, work, refusal));

/** Whether a live process has the folder for this work. It changes nothing there. */
export async function isLockedFor(folder: string, work: Work): Promise<boolean> {
  for (const name of readdirSync(folder).filter((each) => SOCKET.exec(each)?.[1] === work))
    if (await withShortPath(folder, (shortPath) => answers(join(shortPath, name)))) return true;
  return false;
}
