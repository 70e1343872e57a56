// What a sign-off has found.

import { reachesCap, withEarlierTries } from '../../episodes/costs.ts';
import { isOutsideFault, keyOf, type RunRecord } from '../../episodes/record.ts';
import type { SignOffTerms } from '../../input/sign-off-terms.ts';
import { lowerBound, shownAboveAfter, shownBelowAfter, upperBound } from '../../runs/betting.ts';
import { attemptsOf } from '../../runs/plan.ts';
import {
  cleanShiftsNeeded,
  type Decision,
  type Measure,
  measuresOf,
  passesCap,
  playedIn,
  riskOfRefuting,
  ShiftLedger,
  samplesOf,
} from '../../runs/sign-off.ts';
import { type StoredRun, spentOn } from '../../runs/stored-run.ts';
import { addUp, type Count, countsBy, type Effort, effortOf, isShift, type ShiftRecord } from './requests.ts';

/** In 1,000 requests. */
export interface Bounds {
  seen: number | null;
  /** The true figure is above this. */
  atLeast: number;
  /** And below this. Null if the shifts are too few, or one passed the cap. */
  atMost: number | null;
  worstShift: number;
}

export interface KindFinding extends Count {
  name: string;
  verdict: 'shown' | 'refuted' | 'undecided';
}

export interface AgentSignOff extends Count {
  configuration: string;
  verdict: Decision['verdict'];
  /** Why it is undecided. */
  stoppedBy: 'spend_cap' | 'max_shifts' | 'unfinished' | null;
  /** While it is undecided, how many more clean shifts would show it. Null too if that is more than a run can have. */
  cleanShiftsNeeded: number | null;
  /** Those that count. */
  shifts: number;
  /** Graded shifts that came after the answer or after a gap, and how many of them passed a cap. */
  uncounted: number;
  uncountedOverCap: number;
  givenUp: number;
  mistakesPer1000: Bounds;
  lossPer1000USD: Bounds;
  perRequest: Effort | null;
  kinds: KindFinding[];
}

export interface SignOff {
  caseId: string;
  terms: SignOffTerms;
  configurations: AgentSignOff[];
}

/** A shift's share of mistakes among its requests of one kind lies from 0 to 1, and so needs no other cap. */
const SHARES = { cap: 1, maxSize: 1 };

/** The kinds share the risk, so that the whole of a list holds at the stated confidence. */
export function judgeKinds(shifts: readonly Pick<ShiftRecord, 'requests'>[], terms: SignOffTerms): KindFinding[] {
  const kinds = countsBy(
    shifts.map(({ requests }) => requests),
    ({ kind }) => kind,
  );
  return kinds.map(([name, counts]) => {
    const shares = counts.map(({ mistakes, requests }) => ({ total: mistakes / requests, size: 1 }));
    const holds = (test: typeof shownBelowAfter): boolean =>
      Number.isFinite(test(shares, SHARES, terms.kindMistakesPer1000 / 1000, (1 - terms.confidence) / kinds.length));
    const verdict = holds(shownAboveAfter) ? 'refuted' : holds(shownBelowAfter) ? 'shown' : 'undecided';
    return { name, ...addUp(counts), verdict };
  });
}

function signOffAgent(run: StoredRun, ledger: ShiftLedger, configuration: string, own: RunRecord[]): AgentSignOff {
  const { terms } = ledger;
  const { verdict, counted, givenUp } = ledger.standing(configuration);
  const shifts = counted.map((record) => playedIn(record, terms));
  const all = addUp(shifts);
  const bounds = (measure: Measure): Bounds => {
    const { game, name } = measure;
    const samples = samplesOf(shifts, measure);
    const worstShift = samples.reduce((most, { total }) => Math.max(most, total), 0);
    const most = Math.max(game.cap / terms.shiftRequests, measure.bound ?? 0);
    const upper = worstShift > game.cap ? null : upperBound(samples, game, 1 - terms.confidence, most);
    return {
      seen: all.requests > 0 ? (1000 * all[name]) / all.requests : null,
      atLeast: 1000 * lowerBound(samples, game, riskOfRefuting(terms)),
      atMost: upper && 1000 * upper,
      worstShift,
    };
  };
  const keys = new Set(counted.map(keyOf));
  const graded = own.filter((record) => keys.has(keyOf(record))).filter(isShift);
  const uncounted = own.filter((record) => !keys.has(keyOf(record)) && !isOutsideFault(record));
  const [mistakes, loss] = measuresOf(terms);
  const isOpen = verdict === 'undecided';
  const limit = reachesCap(spentOn(run), run.plan) ? 'spend_cap' : 'unfinished';
  return {
    ...{ configuration, verdict },
    stoppedBy: isOpen ? (counted.length + givenUp >= terms.maxShifts ? 'max_shifts' : limit) : null,
    cleanShiftsNeeded: isOpen ? cleanShiftsNeeded(shifts, terms) : null,
    ...{ shifts: counted.length, ...all, uncounted: uncounted.length, givenUp },
    uncountedOverCap: uncounted.filter((record) => passesCap(playedIn(record, terms), terms)).length,
    mistakesPer1000: bounds(mistakes),
    lossPer1000USD: bounds(loss),
    perRequest: graded.length > 0 ? effortOf(graded) : null,
    kinds: judgeKinds(counted.filter(isShift), terms),
  };
}

/** Null for a run whose plan states no bound. */
export function signOffOf(run: StoredRun): SignOff | null {
  const { signOff: terms, configurations, cases } = run.plan;
  if (!terms) return null;
  const ledger = new ShiftLedger(terms, attemptsOf(run.plan, run.variantsByCase), run.history);
  const records = withEarlierTries(run.history);
  return {
    caseId: cases.join(),
    terms,
    configurations: configurations.map(({ name }) => {
      const own = records.filter((record) => record.configuration === name);
      return signOffAgent(run, ledger, name, own);
    }),
  };
}
