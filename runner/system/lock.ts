import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { unguessable } from '../../server/episodes/episodes.ts';
import { UsageError } from './errors.ts';

const SOCKET = /^server-(\d+)-\w+\.sock$/;

/** A socket's path may have about 100 bytes, so a longer folder is reached through a link. */
const MAX_FOLDER_BYTES = 70;

const TRIES = 5;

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

/** The socket of another server that is alive. Those of dead ones are cleared away. */
async function findRival(folder: string, own: string): Promise<string | undefined> {
  for (const name of readdirSync(folder)) {
    if (name === own || !SOCKET.test(name)) continue;
    if (await answers(join(folder, name))) return name;
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

async function claim(folder: string, shortPath: string): Promise<() => void> {
  for (let tries = 1; ; tries++) {
    const own = `server-${process.pid}-${unguessable().slice(0, 6)}.sock`;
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
    if (rival && tries >= TRIES) {
      throw new UsageError(
        `Another server (process ${SOCKET.exec(rival)?.[1]}) is using ${folder}. Stop it, or choose another folder.`,
      );
    }
    await setTimeout(Math.random() * 100);
  }
}

/**
 * Makes this process the folder's only server, and returns the way to let go. The lock is a listening socket, which
 * dies with its process. A process id in a file would not do: ids are used again, and each container has its own.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  if (Buffer.byteLength(folder) <= MAX_FOLDER_BYTES) return claim(folder, folder);
  const link = join(tmpdir(), unguessable().slice(0, 12));
  symlinkSync(resolve(folder), link);
  try {
    return await claim(folder, link);
  } finally {
    rmSync(link, { force: true });
  }
}
