import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GradingCase } from '../../graders/case.ts';
import type { Check } from '../../graders/check.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import type { RunRecord } from '../episodes/record.ts';
import { parseJournal, readEvidence } from '../episodes/stored-attempt.ts';
import { asJson, asJsonLines, writeWhole } from '../system/files.ts';

/** A person's work on an attempt, with that of the corrections that it went on from. */
export interface Correction {
  accepted: boolean;
  checks: Check[];
  /** With only the answers that the person gave. */
  report: GradingCase['report'];
  /** The page that the person left open, where the job asks for one. */
  lastPage?: string;
  /** The commands that follow the agent's. */
  journal: JournalEntry[];
}

const folderOf = (number: number): string => `correction-${number}`;

function countIn(attemptFolder: string): number {
  let count = 0;
  while (existsSync(join(attemptFolder, folderOf(count + 1), 'result.json'))) count += 1;
  return count;
}

/** `folder` is relative to the attempt's. */
export function latestCorrection(runFolder: string, record: RunRecord): (Correction & { folder: string }) | undefined {
  if (record.acceptedAfterCorrection === null || !record.privateEvidenceReference) return undefined;
  const attemptFolder = join(runFolder, record.privateEvidenceReference);
  const folder = folderOf(countIn(attemptFolder));
  const result = readEvidence<Correction>(join(attemptFolder, folder, 'result.json'), JSON.parse);
  const journal = readEvidence(join(attemptFolder, folder, 'journal.jsonl'), parseJournal);
  return result && journal && { ...result, journal, folder };
}

export function saveCorrection(
  runFolder: string,
  record: RunRecord,
  { journal, ...result }: Correction,
  pictures: ReadonlyMap<string, Buffer>,
): void {
  const attemptFolder = join(runFolder, record.privateEvidenceReference ?? '');
  const folder = join(attemptFolder, folderOf(countIn(attemptFolder) + 1));
  for (const [name, png] of pictures) writeWhole(join(folder, name), png);
  writeWhole(join(folder, 'journal.jsonl'), asJsonLines(journal));
  // Last, since only a correction that has this counts.
  writeWhole(join(folder, 'result.json'), asJson(result));
}
