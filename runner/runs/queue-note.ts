import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { sum } from '../../server/values/money.ts';
import { UsageError } from '../system/errors.ts';
import { asJson, writeWhole } from '../system/files.ts';

const FILE = 'queue.json';

const queueNote = z.object({
  /** Where the run is, until it has been removed from there. */
  leftOn: z.object({ address: z.string(), id: z.string().regex(/^\w+$/) }).optional(),
  /** What each try that has no record has spent. */
  unrecordedUSD: z.record(z.string(), z.number().nonnegative()),
});

/** What a run's folder remembers of a queue. */
export type QueueNote = z.output<typeof queueNote>;

export function readQueueNote(folder: string): QueueNote {
  const path = join(folder, FILE);
  try {
    return existsSync(path) ? queueNote.parse(JSON.parse(readFileSync(path, 'utf8'))) : { unrecordedUSD: {} };
  } catch {
    throw new UsageError(`${path} is damaged. Mend it, or remove it to forget what lost workers spent.`);
  }
}

export const unrecordedIn = (note: QueueNote): number => sum(Object.values(note.unrecordedUSD));

export const writeQueueNote = (folder: string, note: QueueNote): void =>
  note.leftOn || unrecordedIn(note) > 0
    ? writeWhole(join(folder, FILE), asJson(note))
    : rmSync(join(folder, FILE), { force: true });
