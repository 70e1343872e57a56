import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GradingCase } from '../../graders/case.ts';
import type { Expectation } from '../../graders/expectation.ts';
import { type Patch, patchesBetween } from '../../server/engine/transaction.ts';
import type { Assignment } from '../../server/episodes/report.ts';
import type { State } from '../../server/store/state.ts';
import { writeWhole } from '../system/files.ts';
import { packStart, workOutName } from './start-file.ts';

/** An attempt's `case.json`. With its journal and its start state, this is all that grading needs: nothing is ever seeded again. */
export interface StoredCase extends Assignment {
  /** The start state's file, relative to the run. */
  start: string;
  /** What the variant put in the store before the job began. */
  plantedFault: string | null;
  expectation: Expectation;
  /** From the start to the baseline, and from there to the expected state. */
  baselinePatches: readonly Patch[];
  expectedPatches: readonly Patch[];
  followUps?: readonly number[];
  report: GradingCase['report'];
  copies?: GradingCase['copies'];
  /** The page that the agent left open, where the job asks for one. */
  lastPage?: string;
  /** The journal's length, which shows if it was cut short. */
  commands: number;
}

/** A queue's worker gives each attempt a folder of its own, and to pack a start costs more than most attempts do. */
const packed = new WeakMap<State, Promise<Buffer>>();

/** Stores a start state once, however many attempts share it, and returns its file's name. */
export async function storeStart(runFolder: string, start: State): Promise<string> {
  const name = `starts/${await workOutName(start)}.json.gz`;
  if (existsSync(join(runFolder, name))) return name;
  const bytes = packed.get(start) ?? packStart(start);
  packed.set(start, bytes);
  writeWhole(join(runFolder, name), await bytes);
  return name;
}

export const gradingFields = ({
  start,
  baseline,
  followUps,
  expected,
  expectation,
  report,
  copies,
  journal,
  lastScreen,
}: GradingCase) => ({
  expectation,
  baselinePatches: patchesBetween(start, baseline),
  expectedPatches: patchesBetween(baseline, expected),
  ...(followUps.length > 0 && { followUps }),
  report,
  copies,
  lastPage: lastScreen?.path,
  commands: journal.length,
});
