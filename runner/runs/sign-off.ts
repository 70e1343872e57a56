// Which shifts a sign-off plays, which of them count, and when it has its answer.

import { randomInt } from 'node:crypto';
import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import { groupBy } from '../../server/values/groups.ts';
import { Random } from '../../server/values/random.ts';
import { plural } from '../../server/values/text.ts';
import { type AttemptKey, isOutsideFault, keyOf, mistakesIn, type RunRecord } from '../episodes/record.ts';
import type { Plan } from '../input/plan.ts';
import { DRAWN } from '../input/seeds.ts';
import { MAX_SHIFTS, type SignOffDraft, type SignOffTerms } from '../input/sign-off-terms.ts';
import { UsageError } from '../system/errors.ts';
import { type Game, type Sample, shownAboveAfter, shownBelowAfter } from './betting.ts';

const DEFAULT_MAX_SHIFTS = 2000;
const CAP_USD_PER_REQUEST = 25;
/** A shift that Shopdrill itself fails on so often is given up, or one bad seed would hold up a sign-off for good. */
const MAX_FAILED_TRIES = 3;

/** What is counted of one shift. */
export interface Played {
  requests: number;
  mistakes: number;
  lossUSD: number;
}

export interface Measure {
  name: 'mistakes' | 'lossUSD';
  /** For each request. Undefined if the terms leave it open. */
  bound?: number;
  game: Game;
}

export function measuresOf(terms: SignOffTerms): [mistakes: Measure, loss: Measure] {
  const measure = (name: Measure['name'], per1000: number | undefined, cap: number): Measure => ({
    name,
    bound: per1000 && per1000 / 1000,
    game: { cap, maxSize: 2 * terms.shiftRequests },
  });
  return [
    measure('mistakes', terms.mistakesPer1000, terms.shiftCapMistakes),
    measure('lossUSD', terms.lossPer1000USD, terms.shiftCapUSD),
  ];
}

export const samplesOf = (shifts: readonly Played[], { name }: Measure): Sample[] =>
  shifts.map((shift) => ({ total: shift[name], size: shift.requests }));

const boundedIn = (terms: SignOffTerms): Required<Measure>[] =>
  measuresOf(terms).filter((each): each is Required<Measure> => each.bound !== undefined);

export const passesCap = (shift: Played, terms: SignOffTerms): boolean =>
  boundedIn(terms).some(({ name, game }) => shift[name] > game.cap);

/** Any one bound can refute, so they share the risk. All must hold to be shown, so there each has the whole of it. */
export const riskOfRefuting = (terms: SignOffTerms): number => (1 - terms.confidence) / boundedIn(terms).length;

export interface Decision {
  verdict: 'shown' | 'refuted' | 'over_cap' | 'undecided';
  /** How many shifts it takes. Infinite while it is undecided. */
  stopsAfter: number;
}

/** `shifts` are in the order in which they were drawn. Those after `stopsAfter` change nothing. */
export function decide(shifts: readonly Played[], terms: SignOffTerms): Decision {
  const after = (test: typeof shownBelowAfter, risk: number): number[] =>
    boundedIn(terms).map((each) => test(samplesOf(shifts, each), each.game, each.bound, risk));
  const points = [
    ['refuted', Math.min(...after(shownAboveAfter, riskOfRefuting(terms)))],
    ['over_cap', shifts.findIndex((shift) => passesCap(shift, terms)) + 1 || Number.POSITIVE_INFINITY],
    ['shown', Math.max(...after(shownBelowAfter, 1 - terms.confidence))],
  ] as const;
  const stopsAfter = Math.max(terms.minShifts, Math.min(...points.map(([, point]) => point)));
  const [verdict = 'undecided'] = points.find(([, point]) => point <= Math.min(stopsAfter, shifts.length)) ?? [];
  return { verdict, stopsAfter };
}

/** How many more shifts, all clean, would show the bounds. Null if a sign-off cannot have so many. */
export function cleanShiftsNeeded(shifts: readonly Played[], terms: SignOffTerms): number | null {
  const clean = Array<Played>(MAX_SHIFTS - shifts.length).fill({
    requests: terms.shiftRequests,
    mistakes: 0,
    lossUSD: 0,
  });
  const { verdict, stopsAfter } = decide([...shifts, ...clean], terms);
  return verdict === 'shown' ? stopsAfter - shifts.length : null;
}

/** Fills in what the plan leaves open. A resumed run keeps its seed and its most shifts, unless they are given. */
export function settleSignOff(
  draft: SignOffDraft,
  scenarios: readonly Scenario[],
  { seeds, repeats }: Pick<Plan, 'seeds' | 'repeats'>,
  resumed?: SignOffTerms,
): SignOffTerms {
  if (draft.mistakesPer1000 === undefined && draft.lossPer1000USD === undefined)
    throw new UsageError(
      "A sign-off needs a bound: --mistakes-per-1000 or --loss-per-1000, or a plan's signOff.mistakesPer1000 or signOff.lossPer1000USD.",
    );
  const shiftRequests = scenarios.length === 1 ? scenarios[0]?.requests : undefined;
  if (!shiftRequests)
    throw new UsageError('A sign-off plays one scenario that is made of requests, such as shift/day.');
  if (seeds.join() !== '1' || repeats !== 1)
    throw new UsageError(
      'A sign-off draws a fresh seed for each shift and plays it once, so leave out the seeds and the repeats.',
    );
  const { minShifts = 1, maxShifts = resumed?.maxShifts ?? Math.max(minShifts, DEFAULT_MAX_SHIFTS) } = draft;
  if (minShifts > maxShifts)
    throw new UsageError(`A sign-off cannot play at least ${plural(minShifts, 'shift')} and at most ${maxShifts}.`);
  return {
    ...draft,
    confidence: draft.confidence ?? 0.95,
    shiftCapMistakes: draft.shiftCapMistakes ?? shiftRequests,
    shiftCapUSD: draft.shiftCapUSD ?? CAP_USD_PER_REQUEST * shiftRequests,
    kindMistakesPer1000: draft.kindMistakesPer1000 ?? Math.max(50, draft.mistakesPer1000 ?? 0),
    seed: draft.seed ?? resumed?.seed ?? randomInt(DRAWN.from, DRAWN.to),
    ...{ minShifts, maxShifts, shiftRequests },
  };
}

/** Each is drawn by itself, as taking turns at variants or layouts would make one shift's odds differ from the next's. */
export function drawShifts(
  { seed: key, maxShifts }: SignOffTerms,
  variants: readonly VariantName[],
): { seed: number; variant: VariantName }[] {
  const random = new Random(`sign-off:${key}`);
  const shifts = new Map<number, VariantName>();
  while (shifts.size < maxShifts) {
    const [seed, variant] = [random.int(DRAWN.from, DRAWN.to), random.pick(variants)];
    if (!shifts.has(seed)) shifts.set(seed, variant);
  }
  return [...shifts].map(([seed, variant]) => ({ seed, variant }));
}

/** A shift that the agent broke off, and that could not be graded, counts at the caps. */
export const playedIn = (record: RunRecord, terms: SignOffTerms): Played => ({
  requests: record.requests?.length || terms.shiftRequests,
  mistakes: mistakesIn(record) ?? terms.shiftCapMistakes,
  lossUSD: record.lossUSD ?? terms.shiftCapUSD,
});

/**
 * The shifts of a sign-off, in the order in which they were drawn. One counts only once all before it do: a short, clean
 * shift ends sooner than a long, bad one, and meets fewer faults on the way.
 */
export class ShiftLedger {
  readonly #keys: Map<string, string[]>;
  readonly #latest = new Map<string, RunRecord>();
  readonly #failedTries = new Map<string, number>();
  /** Lost to an outside fault since the ledger was opened, and so left for a resume. */
  readonly #putOff = new Set<string>();
  /** By configuration, the shifts up to its answer, once it has one. */
  readonly #enough = new Map<string, Set<string> | undefined>();

  constructor(
    readonly terms: SignOffTerms,
    planned: readonly AttemptKey[],
    history: readonly RunRecord[],
  ) {
    const groups = groupBy(planned, ({ configuration }) => configuration);
    this.#keys = new Map([...groups].map(([name, own]) => [name, own.map(keyOf)]));
    for (const record of history) this.add(record);
    this.#putOff.clear();
  }

  add(record: RunRecord): void {
    const key = keyOf(record);
    this.#latest.set(key, record);
    this.#enough.delete(record.configuration);
    if (!isOutsideFault(record)) return;
    this.#putOff.add(key);
    if (record.failureType !== 'provider') this.#failedTries.set(key, (this.#failedTries.get(key) ?? 0) + 1);
  }

  #isGivenUp(key: string): boolean {
    const record = this.#latest.get(key);
    return !!record && isOutsideFault(record) && (this.#failedTries.get(key) ?? 0) >= MAX_FAILED_TRIES;
  }

  #decide(configuration: string, skipped?: ReadonlySet<string>) {
    const records: RunRecord[] = [];
    for (const key of this.#keys.get(configuration) ?? []) {
      const record = this.#latest.get(key);
      if (record && !isOutsideFault(record)) records.push(record);
      else if (!skipped?.has(key) && !this.#isGivenUp(key)) break;
    }
    const shifts = records.map((record) => playedIn(record, this.terms));
    const decision = decide(shifts, this.terms);
    return { ...decision, counted: records.slice(0, decision.stopsAfter) };
  }

  /** A configuration's verdict, and the records that it rests on. */
  standing(configuration: string): Decision & { counted: RunRecord[]; givenUp: number } {
    const givenUp = (this.#keys.get(configuration) ?? []).filter((key) => this.#isGivenUp(key)).length;
    return { ...this.#decide(configuration), givenUp };
  }

  /** Play stops where the answer would be in but for the shifts that are put off. The verdict waits for those. */
  isWanted(attempt: AttemptKey): boolean {
    const { configuration } = attempt;
    if (!this.#enough.has(configuration)) {
      const { counted, stopsAfter } = this.#decide(configuration, this.#putOff);
      const [last, keys = []] = [counted[stopsAfter - 1], this.#keys.get(configuration)];
      this.#enough.set(configuration, last && new Set(keys.slice(0, keys.indexOf(keyOf(last)))));
    }
    const key = keyOf(attempt);
    return !this.#isGivenUp(key) && (this.#enough.get(configuration)?.has(key) ?? true);
  }
}
