import { isDeepStrictEqual } from 'node:util';
import type { GradingCase } from '../../graders/case.ts';
import type { Check } from '../../graders/check.ts';
import { withoutFollowUps } from '../../graders/follow-ups.ts';
import { checksOf, textFor } from '../../graders/rubric.ts';
import { allPassed } from '../../graders/verdict.ts';
import { screenCheckOf } from '../../graders/visual/last-screen.ts';
import { Store } from '../../server/engine/store.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { gradeCase } from '../episodes/conclude.ts';
import { laborCost } from '../episodes/costs.ts';
import { listChecks, withShortTexts } from '../episodes/listed-checks.ts';
import { LiveEpisode } from '../episodes/live-episode.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { rebuildCase } from '../episodes/stored-attempt.ts';
import { type Correction, latestCorrection, saveCorrection } from './corrections.ts';
import type { StoredRun } from './stored-run.ts';

type Report = GradingCase['report'];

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

/** Without one, it was rejected only for how it ended, as by passing its budget, and no work can mend that. */
export const hasFailedCheck = ({ checks }: RunRecord): boolean => checks.some((check) => !check.passed);

/** An answer that is left blank keeps the earlier one. */
function withAnswers(earlier: Report, later: Report): Report {
  const given = Object.entries(later?.answer ?? {}).filter(([, value]) => String(value).trim() !== '');
  if (given.length === 0) return earlier;
  const { answer } = earlier ?? {};
  const byName = typeof answer === 'object' && !Array.isArray(answer) ? answer : {};
  return { ...earlier, answer: { ...byName, ...Object.fromEntries(given) } };
}

/** No judge is asked again, so its answers stand on each text that the person did not rewrite. */
function judgeChecks({ judge }: RunRecord, left: GradingCase, corrected: GradingCase): Check[] {
  const rewritten = (left.expectation.rubric ?? []).filter((each) => textFor(left, each) !== textFor(corrected, each));
  const stands = ({ name }: { name: string }): boolean => !rewritten.some((each) => each.name === name);
  return checksOf(judge && { ...judge, answers: judge.answers.filter(stands) });
}

/**
 * Reopens the store as the agent or the last correction left it, lets `work` correct it, and grades the result. Earlier
 * commands stay in the audit log, so a breach or a sent mail cannot be corrected away. Work that is not handed in is dropped.
 */
export async function correctAttempt(
  server: StoreServer,
  run: StoredRun,
  record: RunRecord,
  work: (episode: Episode) => Promise<void>,
  { startOver = false } = {},
): Promise<Correction | undefined> {
  const { graded, stored } = rebuildCase(run.folder, record);
  const earlier = startOver ? undefined : latestCorrection(run.folder, record);
  const store = Store.restore(graded.start, STAFF.associate, [...graded.journal, ...(earlier?.journal ?? [])]);
  const episode = server.episodes.open({
    store,
    interface: 'browser',
    layout: graded.layout,
    assignment: { instruction: stored.instruction, answerSchema: stored.answerSchema },
  });
  const live = new LiveEpisode(server, episode);
  await work(episode).finally(() => live.close());
  if (!episode.report) return undefined;

  const report = { ...episode.report, answer: withAnswers(earlier?.report ?? null, episode.report)?.answer };
  // The last screen stands, unless the correction ended on the page that the job asks for.
  const screenPage = screenCheckOf(graded.expectation)?.path.replace(/\?.*/, '');
  const lastPage = screenPage && episode.lastPage?.startsWith(screenPage) ? episode.lastPage : earlier?.lastPage;
  const corrected: GradingCase = {
    ...graded,
    actual: withoutFollowUps(store, graded.followUps),
    journal: store.journal,
    lastScreen: lastPage ? { path: lastPage } : graded.lastScreen,
    report: withAnswers(graded.report, report),
  };
  const { checks, pictures } = await gradeCase(server, corrected);
  checks.push(...judgeChecks(record, graded, corrected));
  const journal = store.journal.slice(graded.journal.length);
  const didSomething =
    journal.some(({ patches }) => patches.length > 0) ||
    !isDeepStrictEqual([corrected.report, corrected.lastScreen], [graded.report, graded.lastScreen]);
  const correction = {
    accepted: hasFailedCheck(record) && didSomething && allPassed(checks),
    checks: withShortTexts(listChecks(checks).checks),
    report,
    lastPage,
    journal,
  };
  saveCorrection(run.folder, record, correction, pictures);
  return correction;
}
