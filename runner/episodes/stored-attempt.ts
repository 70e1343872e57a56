import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { GradingCase } from '../../graders/case.ts';
import { withoutFollowUps } from '../../graders/follow-ups.ts';
import { type JournalEntry, replay } from '../../server/engine/journal.ts';
import { applyPatches, type Patch } from '../../server/engine/transaction.ts';
import { LAYOUT_NAMES } from '../../server/episodes/layouts.ts';
import type { State } from '../../server/store/state.ts';
import { upgradeEntry, upgradePatches, upgradeState } from '../../server/store/upgrade.ts';
import { firstLine, UsageError } from '../system/errors.ts';
import type { RunRecord } from './record.ts';
import type { StoredCase } from './stored-case.ts';

export const parseJournal = (text: string): JournalEntry[] =>
  text.split('\n').flatMap((line) => (line ? upgradeEntry(JSON.parse(line)) : []));

/** Undefined for a file that is missing. */
export function readEvidence<T>(path: string, parse: (text: string) => T): T | undefined {
  try {
    return existsSync(path) ? parse(readFileSync(path, 'utf8')) : undefined;
  } catch (error) {
    throw new UsageError(`${path} is damaged: ${firstLine(error)}`);
  }
}

/** An attempt's evidence, read back. */
export function readAttempt(
  runFolder: string,
  { privateEvidenceReference: reference }: RunRecord,
): { stored?: StoredCase; journal?: JournalEntry[] } {
  if (!reference) return {};
  return {
    stored: readEvidence(join(runFolder, reference, 'case.json'), JSON.parse),
    journal: readEvidence(join(runFolder, reference, 'journal.jsonl'), parseJournal),
  };
}

let lastStart: { path: string; state: State } | undefined;

export function readStart(path: string): State {
  if (lastStart?.path !== path) {
    try {
      lastStart = { path, state: upgradeState(JSON.parse(gunzipSync(readFileSync(path)).toString())) };
    } catch (error) {
      throw new UsageError(`${path} is missing or damaged: ${firstLine(error)}`);
    }
  }
  return lastStart.state;
}

/** Moves the clock on to the last change too, since what counts as "now" in a promotion depends on it. */
function advance(state: State, patches: readonly Patch[]): State {
  const times = [state.now, ...patches.flatMap(({ after }) => after?.updatedAt ?? [])];
  return applyPatches(state, upgradePatches(patches), times.sort().at(-1));
}

/** Rebuilds what was graded from recorded patches alone. No agent, seed or scenario is involved. */
export function rebuildCase(runFolder: string, record: RunRecord): { graded: GradingCase; stored: StoredCase } {
  const { stored, journal } = readAttempt(runFolder, record);
  const folder = join(runFolder, record.privateEvidenceReference ?? '');
  if (!stored || !journal) throw new UsageError(`${folder} lacks case.json or journal.jsonl.`);
  if (!stored.start || !stored.expectation || stored.commands !== journal.length) {
    throw new UsageError(`${folder} is damaged: case.json and journal.jsonl do not agree.`);
  }
  const layout = LAYOUT_NAMES.find((name) => name === (record.layout ?? 'classic'));
  if (!layout) throw new UsageError(`It was made in the layout "${record.layout}", which this Shopdrill lacks.`);
  const start = readStart(join(runFolder, stored.start));
  const baseline = advance(start, stored.baselinePatches);
  const expected = advance(baseline, stored.expectedPatches);
  const { followUps = [] } = stored;
  return {
    stored,
    graded: {
      start,
      baseline,
      expected,
      followUps,
      actual: withoutFollowUps({ start, journal, state: replay(start, journal) }, followUps),
      journal,
      expectation: stored.expectation,
      report: stored.report,
      ...(stored.lastPage && { lastScreen: { path: stored.lastPage } }),
      copies: stored.copies,
      layout,
    },
  };
}
