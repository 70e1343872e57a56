import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { RunRecord } from '../episodes/record.ts';
import { asJsonLines } from '../system/files.ts';
import { lockFolder, type Work } from '../system/lock.ts';
import { isJson, RESULTS } from './stored-run.ts';

function mendLastLine(path: string): void {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const end = bytes.lastIndexOf('\n') + 1;
  if (end === bytes.length) return;
  if (isJson(bytes.subarray(end).toString())) appendFileSync(path, '\n');
  else truncateSync(path, end);
}

/** Runs `work` as the run's only writer. Records are only ever appended, each flushed to disk before the next. */
export async function writingTo<T>(
  folder: string,
  work: (append: (record: RunRecord) => void) => Promise<T>,
  purpose: Work = 'run',
): Promise<T> {
  const results = join(folder, RESULTS);
  const release = await lockFolder(
    folder,
    purpose,
    (pid) => `Process ${pid} is writing to ${folder}. Wait for it, or stop it.`,
  );
  try {
    mendLastLine(results);
    appendFileSync(results, '');
    return await work((record) => {
      try {
        appendFileSync(results, asJsonLines([record]), { flush: true });
      } catch (error) {
        // Half a line would spoil the next attempt's record.
        mendLastLine(results);
        throw error;
      }
    });
  } finally {
    release();
  }
}
