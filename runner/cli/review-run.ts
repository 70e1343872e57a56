import { plural } from '../../server/values/text.ts';
import { Bench } from '../bench/bench.ts';
import { UsageError } from '../errors.ts';
import { nameAttempt } from '../report/figures.ts';
import { matchAttempts } from '../report/match-attempts.ts';
import { resultsOfRun } from '../report/results.ts';
import { writeReports } from '../report/write.ts';
import { keyOf, type RunRecord, whyRejected } from '../runs/record.ts';
import { correctAttempt, type Review, reviewed } from '../runs/review.ts';
import { writingTo } from '../runs/run-writer.ts';
import { openRun, type StoredRun } from '../runs/stored-run.ts';
import { verdictText } from './results.ts';
import { oneLine, printJson, table } from './terminal.ts';
import { hostVisit } from './visit.ts';

export interface ReviewFlags {
  attempt?: string;
  all?: boolean;
  reviewMinutes?: number;
  correctionMinutes?: number;
  correct?: boolean;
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

async function correctByHand(run: StoredRun, record: RunRecord, flags: ReviewFlags): Promise<Review> {
  if (record.acceptedBeforeCorrection)
    throw new UsageError('This attempt was accepted, so there is nothing to correct.');
  console.error(
    `${verdictText(
      false,
      record.checks.filter((check) => !check.passed),
      record.error,
    )}\n`,
  );
  const bench = await Bench.start();
  try {
    let minutes = 0;
    const { accepted, checks } = await correctAttempt(bench, run, record, async (episode) => {
      const began = performance.now();
      await hostVisit(bench, episode, flags.browser);
      minutes = (performance.now() - began) / 60_000;
    });
    console.error(`\nAfter correction: ${verdictText(accepted, checks)}\n`);
    return {
      acceptedAfterCorrection: accepted,
      correctionMinutes: flags.correctionMinutes ?? (record.correctionMinutes ?? 0) + minutes,
    };
  } finally {
    await bench.close();
  }
}

export async function reviewRun(folder: string, flags: ReviewFlags): Promise<void> {
  const { reviewMinutes, correctionMinutes } = flags;
  const { records } = openRun(folder);
  const show = (chosen: readonly RunRecord[]): void =>
    flags.json ? printJson(chosen) : console.log(listing(chosen, records));
  if (!flags.correct && reviewMinutes === undefined && correctionMinutes === undefined)
    return show(matchAttempts(records, flags.attempt));

  await writingTo(folder, async (append) => {
    const run = openRun(folder);
    const chosen = matchAttempts(run.records, flags.attempt);
    if (chosen.length > 1 && (flags.correct || !flags.all)) {
      throw new UsageError(
        `That matches ${plural(chosen.length, 'attempt')}. Choose one with --attempt${flags.correct ? '' : ', or add --all'}. With no other flag, review lists them.`,
      );
    }
    const updated: RunRecord[] = [];
    for (const record of chosen) {
      updated.push(
        reviewed(run, record, {
          reviewMinutes,
          correctionMinutes,
          ...(flags.correct && (await correctByHand(run, record, flags))),
        }),
      );
    }
    updated.forEach(append);
    await writeReports(resultsOfRun(openRun(folder)), folder);
    show(updated);
  });
}
