import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../system/errors.ts';

/** What a run's one writer is doing. */
export type Work = 'run' | 'review';

const FILE = '.lock';

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process lingers until its parent has noticed.
    return !existsSync(`/proc/${pid}/stat`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function writerOf(folder: string): { pid: number; work: string } | undefined {
  try {
    const [id, work = 'run'] = readFileSync(join(folder, FILE), 'utf8').trim().split(' ');
    const pid = Number(id);
    return pid > 0 && isAlive(pid) ? { pid, work } : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export const isStillGoing = (folder: string): boolean => writerOf(folder)?.work === 'run';

/** Makes this process the run's only writer, and returns the way to let go. */
export function lockRun(folder: string, work: Work): () => void {
  const [path, writer] = [join(folder, FILE), writerOf(folder)];
  if (writer && writer.pid !== process.pid) {
    throw new UsageError(
      `Process ${writer.pid} is writing to ${folder}. Wait for it, or remove ${path} if that is not Shopdrill.`,
    );
  }
  const release = (): void => rmSync(path, { force: true });
  release();
  writeFileSync(path, `${process.pid} ${work}`, { flag: 'wx' });
  return release;
}
