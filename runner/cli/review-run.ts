import { allPassed } from '../../graders/verdict.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { plural } from '../../server/values/text.ts';
import { keyOf, type RunRecord, whyRejected } from '../episodes/record.ts';
import { StoreServer } from '../episodes/store-server.ts';
import { nameAttempt } from '../reports/results/figures.ts';
import { matchAttempts } from '../reports/results/match-attempts.ts';
import { resultsOfRun } from '../reports/results/results.ts';
import { writeReports } from '../reports/write.ts';
import { latestCorrection } from '../runs/corrections.ts';
import { correctAttempt, hasFailedCheck, type Review, reviewed } from '../runs/review.ts';
import { writingTo } from '../runs/run-writer.ts';
import { openRun, type StoredRun } from '../runs/stored-run.ts';
import { UsageError } from '../system/errors.ts';
import { workByHand } from './by-hand.ts';
import { verdictText } from './results.ts';
import { oneLine, printJson, table } from './terminal.ts';

export interface ReviewFlags {
  attempt?: string;
  all?: boolean;
  reviewMinutes?: number;
  correctionMinutes?: number;
  correct?: boolean;
  startOver?: boolean;
  browser: boolean;
  json?: boolean;
}

function listing(records: readonly RunRecord[], all: readonly RunRecord[]): string {
  const numbers = new Map(all.map((record, index) => [keyOf(record), index + 1]));
  const minutes = (value: number | null): string => (value === null ? '-' : `${Number(value.toFixed(1))} min`);
  const outcome = (record: RunRecord): string =>
    record.acceptedBeforeCorrection ? 'accepted' : record.acceptedAfterCorrection ? 'corrected' : 'rejected';
  const row = (record: RunRecord): string[] => [
    `#${numbers.get(keyOf(record))}`,
    oneLine(nameAttempt(record), 140),
    outcome(record),
    minutes(record.reviewMinutes),
    minutes(record.correctionMinutes),
    record.acceptedBeforeCorrection ? '' : oneLine(whyRejected(record), 80),
  ];
  return table([['', 'Attempt', 'Verdict', 'Review', 'Correction', 'Why'], ...records.map(row)]);
}

const HOW_TO_END = [
  'Hand in on the Assignment page to get the verdict. An answer that you leave blank stays as it was.',
  'Press Ctrl-C or close the window to drop this work.',
].join('\n');

function whereItStands(run: StoredRun, record: RunRecord, { startOver }: ReviewFlags): string {
  const earlier = startOver ? undefined : latestCorrection(run.folder, record);
  const failed = (earlier ?? record).checks.filter((check) => !check.passed);
  return [
    earlier
      ? `Going on from the last correction, which --start-over would set aside: ${verdictText(earlier.accepted, failed)}`
      : verdictText(false, failed, record.error),
    ...(hasFailedCheck(record) ? [] : ['It failed no check, so no correction can make it accepted.']),
  ].join('\n');
}

/** Undefined if the person left without handing in. */
async function correctByHand(run: StoredRun, record: RunRecord, flags: ReviewFlags): Promise<Review | undefined> {
  if (record.acceptedBeforeCorrection)
    throw new UsageError('This attempt was accepted, so there is nothing to correct.');
  console.error(`${whereItStands(run, record, flags)}\n`);
  const server = await StoreServer.start();
  try {
    let minutes = 0;
    const work = async (episode: Episode): Promise<void> => {
      const began = performance.now();
      await workByHand(server, episode, flags.browser, HOW_TO_END);
      minutes = (performance.now() - began) / 60_000;
    };
    const correction = await correctAttempt(server, run, record, work, flags);
    if (!correction) return undefined;
    const { accepted, checks } = correction;
    const why = !accepted && allPassed(checks) ? `Nothing was corrected. ${whyRejected(record)}` : undefined;
    console.error(`\nAfter correction: ${verdictText(accepted, checks, why)}\n`);
    return {
      reviewMinutes: flags.reviewMinutes,
      acceptedAfterCorrection: accepted,
      correctionMinutes: (record.correctionMinutes ?? 0) + (flags.correctionMinutes ?? minutes),
    };
  } finally {
    await server.close();
  }
}

/** `--all` only fills in what is missing, since minutes that were recorded one by one are the better figures. */
const minutesFor = (record: RunRecord, { all, reviewMinutes, correctionMinutes }: ReviewFlags): Review => ({
  reviewMinutes: all ? (record.reviewMinutes ?? reviewMinutes) : reviewMinutes,
  correctionMinutes: all ? (record.correctionMinutes ?? correctionMinutes) : correctionMinutes,
});

export async function reviewRun(folder: string, flags: ReviewFlags): Promise<void> {
  if (flags.startOver && !flags.correct) throw new UsageError('--start-over needs --correct.');
  const given = (['reviewMinutes', 'correctionMinutes'] as const).filter((field) => flags[field] !== undefined);
  const { records } = openRun(folder);
  const show = (chosen: readonly RunRecord[]): void =>
    flags.json ? printJson(chosen) : console.log(listing(chosen, records));
  if (!flags.correct && given.length === 0) return show(matchAttempts(records, flags.attempt));

  const write = async (append: (record: RunRecord) => void): Promise<void> => {
    const run = openRun(folder);
    const chosen = matchAttempts(run.records, flags.attempt);
    if (chosen.length > 1 && (flags.correct || !flags.all)) {
      throw new UsageError(
        `That matches ${plural(chosen.length, 'attempt')}. Choose one with --attempt${flags.correct ? '' : ', or add --all'}. With no other flag, review lists them.`,
      );
    }
    const updated: RunRecord[] = [];
    for (const record of chosen) {
      const review = flags.correct ? await correctByHand(run, record, flags) : minutesFor(record, flags);
      if (!review) {
        console.error('Nothing was handed in, so nothing is recorded.');
        process.exitCode = 130;
        return;
      }
      const next = reviewed(run, record, review);
      if (flags.correct || given.some((field) => next[field] !== record[field])) append(next);
      updated.push(next);
    }
    const kept = flags.correct
      ? 0
      : updated.filter((each) => given.some((field) => each[field] !== flags[field])).length;
    if (kept > 0)
      console.error(`${plural(kept, 'attempt')} kept the minutes already recorded. To change one, leave out --all.`);
    await writeReports(resultsOfRun(openRun(folder)), folder);
    show(updated);
  };
  await writingTo(folder, write, 'review');
}
