// The figures of attempts that are made of requests.

import { PUTTING_RIGHT } from '../../../graders/requests/loss.ts';
import type { RequestOutcome } from '../../../graders/requests/tally.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { sum } from '../../../server/values/money.ts';
import { compareText } from '../../../server/values/text.ts';
import { TOKEN_FIELDS } from '../../episodes/costs.ts';
import { isOutsideFault, jobKeyOf, mistakesIn, type RunRecord } from '../../episodes/record.ts';
import { clusterBootstrap, type Interval, wilson } from './statistics.ts';

export type ShiftRecord = RunRecord & { requests: RequestOutcome[] };

export const isShift = (record: RunRecord): record is ShiftRecord =>
  !!record.requests?.length && !isOutsideFault(record);

export interface Count {
  requests: number;
  mistakes: number;
  lossUSD: number;
}

export interface Rates extends Count {
  mistakesPer100: number;
  mistakesInterval: Interval;
  lossPer100USD: number;
  lossInterval: Interval;
}

/** Each is null unless every shift has it. */
export interface Effort {
  /** Inference and tools, and hosting where the plan has a rate for it. */
  usd: number | null;
  tokens: number | null;
  steps: number | null;
  writes: number;
  /** What the same requests take when they are done right the first time. */
  referenceWrites: number;
}

export interface RequestFigures extends Rates {
  shifts: number;
  cleanShifts: number;
  outcomes: Record<RequestOutcome['outcome'] | 'stray', number>;
  /** The share of shifts with no mistake in their first `after` requests, at each fall and at the end. */
  stillClean: { after: number; share: number }[];
  byKind: (Rates & { name: string })[];
  /** Requests with none go by `PLAIN`. */
  byComplication: (Rates & { name: string })[];
  perRequest: Effort;
  questions: NonNullable<RunRecord['questions']>;
}

export const PLAIN = 'none';

/** A run has some hundred rows of kinds and complications, each with two intervals. */
const ROW_RESAMPLES = 1000;

export const sumUSD = (amounts: readonly number[]): number => sum(amounts.map((usd) => Math.round(usd * 100))) / 100;

export const addUp = (counts: readonly Count[]): Count => ({
  requests: sum(counts.map((each) => each.requests)),
  mistakes: sum(counts.map((each) => each.mistakes)),
  lossUSD: sumUSD(counts.map((each) => each.lossUSD)),
});

export const countRequests = (requests: readonly RequestOutcome[]): Count => ({
  requests: requests.length,
  mistakes: requests.filter(({ outcome }) => outcome !== 'right').length,
  lossUSD: sumUSD(requests.map(({ lossUSD }) => lossUSD)),
});

export const countShift = (record: ShiftRecord): Count => ({
  requests: record.requests.length,
  mistakes: mistakesIn(record) ?? 0,
  lossUSD: sumUSD([...record.requests, ...(record.strays ?? [])].map(({ lossUSD }) => lossUSD)),
});

/**
 * Resamples whole shifts, as mistakes come in clusters. Where a few shifts agree, that claims certainty, so an interval
 * is never narrower than Wilson's over requests, with a mistake at its mean cost.
 */
function ratesOf(shifts: readonly Count[], resamples?: number): Rates {
  const all = addUp(shifts);
  const { requests, mistakes, lossUSD } = all;
  const least = wilson(Math.min(1, mistakes / requests), requests);
  const interval = (field: keyof Count, each: number): Interval => {
    const clusters = shifts.map((shift) => ({ total: shift[field], size: shift.requests }));
    const [low, high] = mistakes > 0 ? clusterBootstrap(clusters, resamples) : [0, 0];
    return [100 * Math.min(low, least[0] * each), 100 * Math.max(high, least[1] * each)];
  };
  return {
    ...all,
    mistakesPer100: (100 * mistakes) / requests,
    mistakesInterval: interval('mistakes', 1),
    lossPer100USD: (100 * lossUSD) / requests,
    lossInterval: interval('lossUSD', mistakes > 0 ? lossUSD / mistakes : PUTTING_RIGHT / 100),
  };
}

/** For each name, its count in each of the shifts that have it. */
export function countsBy(
  shifts: readonly (readonly RequestOutcome[])[],
  nameOf: (request: RequestOutcome) => string,
): [name: string, counts: Count[]][] {
  const parts = shifts.flatMap((requests) => [...groupBy(requests, nameOf)]);
  return [...groupBy(parts, ([name]) => name)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, own]) => [name, own.map(([, requests]) => countRequests(requests))]);
}

/** The place of the first request that went wrong. A stray change goes with the next one to be decided after it. */
function firstMistake({ requests, strays }: ShiftRecord): number {
  const places = (strays ?? []).map(({ step }) =>
    step ? requests.filter((each) => each.step && each.step.seq < step.seq).length + 1 : requests.length,
  );
  const wrong = requests.findIndex(({ outcome }) => outcome !== 'right') + 1 || Number.POSITIVE_INFINITY;
  return places.reduce((first, place) => Math.min(first, place, requests.length), wrong);
}

/** Kaplan and Meier's estimate, so that a short, clean shift says nothing of the requests that it never had. */
function stillClean(records: readonly ShiftRecord[]): RequestFigures['stillClean'] {
  let shifts = records.map((record) => ({ size: record.requests.length, first: firstMistake(record) }));
  const longest = shifts.reduce((most, { size }) => Math.max(most, size), 0);
  const curve = [{ after: 0, share: 1 }];
  for (let after = 1, share = 1; shifts.length > 0; after++) {
    const clean = shifts.filter(({ first }) => first > after);
    const fell = clean.length < shifts.length;
    share *= clean.length / shifts.length;
    shifts = clean.filter(({ size }) => size > after);
    if (fell || shifts.length === 0) curve.push({ after, share });
    if (share === 0 && after < longest) curve.push({ after: longest, share });
  }
  return curve;
}

export function effortOf(records: readonly ShiftRecord[]): Effort {
  const requests = records.flatMap((record) => record.requests);
  const each = (read: (record: ShiftRecord) => number | null): number | null => {
    const known = records.flatMap((record) => read(record) ?? []);
    return known.length === records.length ? sum(known) / requests.length : null;
  };
  return {
    usd: each(({ inferenceUSD, toolUSD, hostingAllocatedUSD }) =>
      inferenceUSD === null ? null : inferenceUSD + (toolUSD ?? 0) + (hostingAllocatedUSD ?? 0),
    ),
    tokens: each(({ usage }) =>
      usage?.inputTokens === undefined ? null : sum(TOKEN_FIELDS.map((field) => usage[field] ?? 0)),
    ),
    steps: each(({ steps }) => steps),
    writes: sum(requests.map(({ writes }) => writes)) / requests.length,
    referenceWrites: sum(requests.map(({ referenceWrites }) => referenceWrites)) / requests.length,
  };
}

/** Null if none of the records is a graded shift. Repeats of one shift are resampled together. */
export function summarizeRequests(all: readonly RunRecord[]): RequestFigures | null {
  const records = all.filter(isShift);
  if (records.length === 0) return null;
  const jobs = [
    ...groupBy(records, (record) => (record.seed === null ? `${records.indexOf(record)}` : jobKeyOf(record))),
  ];
  const shifts = jobs.map(([, own]) => own.flatMap((record) => record.requests));
  const rows = (nameOf: (request: RequestOutcome) => string): RequestFigures['byKind'] =>
    countsBy(shifts, nameOf).map(([name, counts]) => ({ name, ...ratesOf(counts, ROW_RESAMPLES) }));
  const outcomes = {
    right: 0,
    wrong: 0,
    missed: 0,
    late: 0,
    stray: sum(records.map((each) => each.strays?.length ?? 0)),
  };
  for (const { outcome } of shifts.flat()) outcomes[outcome] += 1;
  const questions = (field: keyof RequestFigures['questions']): number =>
    sum(records.map((record) => record.questions?.[field] ?? 0));
  return {
    shifts: records.length,
    cleanShifts: records.filter((record) => mistakesIn(record) === 0).length,
    ...ratesOf(jobs.map(([, own]) => addUp(own.map(countShift)))),
    outcomes,
    stillClean: stillClean(records),
    byKind: rows(({ kind }) => kind),
    byComplication: rows(({ complication }) => complication ?? PLAIN),
    perRequest: effortOf(records),
    questions: { asked: questions('asked'), needed: questions('needed'), needless: questions('needless') },
  };
}
