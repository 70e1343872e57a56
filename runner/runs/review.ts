import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from '../../graders/check.ts';
import { allPassed, grade } from '../../graders/verdict.ts';
import { screenCheckOf } from '../../graders/visual/last-screen.ts';
import { Store } from '../../server/engine/store.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { Bench } from '../bench/bench.ts';
import { laborCost } from './costs.ts';
import { asJson, asJsonLines, writeWhole } from './files.ts';
import type { RunRecord } from './record.ts';
import { rebuildCase } from './stored-attempt.ts';
import type { StoredRun } from './stored-run.ts';

export type Review = Partial<Pick<RunRecord, 'reviewMinutes' | 'correctionMinutes' | 'acceptedAfterCorrection'>>;

/** The record with a review's findings. The uncorrected verdict and its checks stay as they were. */
export function reviewed(run: StoredRun, record: RunRecord, review: Review): RunRecord {
  const next = {
    ...record,
    reviewMinutes: review.reviewMinutes ?? record.reviewMinutes,
    correctionMinutes: review.correctionMinutes ?? record.correctionMinutes,
    acceptedAfterCorrection: review.acceptedAfterCorrection ?? record.acceptedAfterCorrection,
  };
  return { ...next, laborUSD: laborCost(next, run.plan.rates.laborPerHourUSD) };
}

/**
 * Reopens the store as the agent left it, lets `work` correct it, and grades the result. The agent's commands stay in
 * the audit log, so a breach or a sent mail cannot be corrected away.
 */
export async function correctAttempt(
  bench: Bench,
  run: StoredRun,
  record: RunRecord,
  work: (episode: Episode) => Promise<void>,
): Promise<{ accepted: boolean; checks: Check[] }> {
  const { graded, stored } = rebuildCase(run.folder, record);
  const store = Store.restore(graded.start, STAFF.associate, graded.journal);
  const episode = bench.episodes.open({
    store,
    interface: 'browser',
    layout: graded.layout,
    assignment: { instruction: stored.instruction, answerSchema: stored.answerSchema },
  });
  await work(episode);
  store.close();

  // An answer left blank keeps the agent's.
  const answered = Object.values(episode.report?.answer ?? {}).some((value) => value !== '');
  // The agent's last screen stands, unless the correction ended on the page that the job asks for.
  const screenPage = screenCheckOf(graded.expectation)?.path.replace(/\?.*/, '') ?? '';
  const { checks, pictures } = await grade(
    {
      ...graded,
      actual: store.state,
      journal: store.journal,
      lastScreen: episode.lastPage?.startsWith(screenPage) ? { path: episode.lastPage } : graded.lastScreen,
      report: answered ? episode.report : graded.report,
    },
    bench.render,
  );
  const accepted = allPassed(checks);
  const folderFor = (number: number): string =>
    join(run.folder, record.privateEvidenceReference ?? '', `correction-${number}`);
  let number = 1;
  while (existsSync(folderFor(number))) number += 1;
  const files = {
    'result.json': asJson({ accepted, checks, report: episode.report }),
    'journal.jsonl': asJsonLines(store.journal.slice(graded.journal.length)),
  };
  for (const [name, content] of [...pictures, ...Object.entries(files)])
    await writeWhole(join(folderFor(number), name), content);
  return { accepted, checks };
}
