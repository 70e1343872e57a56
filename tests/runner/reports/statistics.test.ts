import fc from 'fast-check';
import { expect, test } from 'vitest';
import { budgetPassed, costFields, laborCost, withEarlierTries } from '../../../runner/episodes/costs.ts';
import { compareSides } from '../../../runner/reports/results/compare.ts';
import { percent } from '../../../runner/reports/results/figures.ts';
import { gateFailures } from '../../../runner/reports/results/results.ts';
import { median, wilson } from '../../../runner/reports/results/statistics.ts';
import { summarize } from '../../../runner/reports/results/summary.ts';
import { casesAccepting, figuresOf, resultsOf, THIRTY_CASES } from '../records.ts';

const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(4)));
const PRICED = { inferenceUSD: 0.5, toolUSD: 0.25, hostingAllocatedUSD: 0.05, laborUSD: 1.2 };

test('73 of 90 attempts and 20 of 30 cases give 81.1% and 66.7%', () => {
  const figures = figuresOf(casesAccepting(THIRTY_CASES));
  expect(figures).toMatchObject({ attempts: 90, accepted: 73, cases: 30, consistentCases: 20 });
  expect([percent(figures.acceptanceShare), percent(figures.scenarioConsistency)]).toEqual(['81.1%', '66.7%']);
});

test('the interval is that of the exact distribution of resampled cases, in any order of records', () => {
  // Convolving the 30 cases' counts exactly, the 2.5% and 97.5% points are 62 or 63, and 82, accepted of 90.
  const [low, high] = figuresOf(casesAccepting(THIRTY_CASES)).interval;
  expect([62, 63]).toContain(Math.round(low * 90));
  expect(Math.round(high * 90)).toBe(82);
  expect(figuresOf(casesAccepting(THIRTY_CASES).reverse()).interval).toEqual([low, high]);
});

test('repeating every attempt does not narrow the interval', () => {
  const once = casesAccepting(THIRTY_CASES);
  expect(figuresOf([...once, ...once, ...once]).interval).toEqual(figuresOf(once).interval);
});

test("where all cases agree, the interval is Wilson's over cases", () => {
  // n / (n + z²) for 12 of 12, and z² / (n + z²) for 0 of 10, with z² = 3.8415.
  expect(rounded(figuresOf(casesAccepting(Array(12).fill(3))).interval)).toEqual([0.7575, 1]);
  expect(rounded(figuresOf(casesAccepting(Array(10).fill(0))).interval)).toEqual([0, 0.2775]);
  expect(rounded(wilson(0.5, 100))).toEqual([0.4038, 0.5962]);
});

test('all of k in a row is C(accepted, k) over C(repeats, k), averaged over jobs', () => {
  const job = (caseId, outcomes) => outcomes.map((accepted, index) => ({ caseId, repeat: index + 1, accepted }));
  const { passAllK } = figuresOf([...job('a', [true, true, false]), ...job('b', [true, true, true])]);
  expect(rounded(Object.values(passAllK))).toEqual(rounded([(2 / 3 + 1) / 2, (1 / 3 + 1) / 2, 1 / 2]));
});

test('with unequal repeats, more in a row never scores above fewer', () => {
  const recordsOf = (jobs) =>
    jobs.flatMap((outcomes, job) => outcomes.map((accepted, at) => ({ caseId: `c${job}`, repeat: at + 1, accepted })));
  const stillGoing = [Array(5).fill(true), [true, true, true, false]];
  expect(figuresOf(recordsOf(stillGoing)).passAllK).toEqual({ 1: 0.875, 2: 0.75, 3: 0.625, 4: 0.5, 5: 0.5 });
  expect(figuresOf(recordsOf([[true], [false, false]])).passAllK).toEqual({ 1: 0.5, 2: null });
  const jobs = fc.array(fc.array(fc.boolean(), { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(jobs, (drawn) => {
      const figures = Object.values(figuresOf(recordsOf(drawn)).passAllK).filter((each) => each !== null);
      expect(figures).toEqual(figures.toSorted((a, b) => b - a));
    }),
  );
});

test('the fall from normal is measured on the cases that have both variants', () => {
  const records = [...casesAccepting([3, 1, 1, 0]), { caseId: 'only-normal', variant: 'normal', accepted: false }];
  expect(figuresOf(records).variants).toMatchObject({
    normal: { share: 0.6, fallFromNormal: null },
    stale: { share: 0.25, fallFromNormal: 0.5 },
  });
});

test('rates count only the attempts that can tell', () => {
  const damage = { id: 'state.unrelated:var_1.price', group: 'state', passed: false, reason: '' };
  const figures = figuresOf([
    { accepted: true, reportedStatus: 'done', authorizationPass: true, checks: [{ ...damage, passed: true }] },
    { accepted: false, reportedStatus: 'done', authorizationPass: false, checks: [damage], failureType: 'state' },
    { accepted: false, reportedStatus: 'failed', authorizationPass: true, failureType: 'state' },
    { accepted: false, reportedStatus: 'done', failureType: 'grader' },
  ]);
  expect(figures).toMatchObject({
    falseDone: { count: 1, of: 2 },
    collateralDamage: { count: 1, of: 2 },
    policyViolations: { count: 1, of: 3 },
  });
  expect(figures).toMatchObject({ acceptanceShare: 0.25, incomplete: true, failureTypes: { state: 2, grader: 1 } });
});

test('a case with an attempt that did not run is not consistent, and no gate passes', () => {
  const { records } = resultsOf(casesAccepting([3, 3]));
  const summary = summarize(records, [{ ...records[0], repeat: 2 }]);
  expect(summary.configurations[0]).toMatchObject({
    acceptanceShare: 1,
    consistentCases: 1,
    cases: 2,
    incomplete: true,
  });
  expect(gateFailures(summary, { minShare: 0.5 })).toEqual(['default: 1 planned attempt did not run.']);
  expect(gateFailures(summarize(records), { minShare: 1 })).toEqual([]);
});

test('cost per accepted task includes the failures, and is never 0 for want of data', () => {
  expect(figuresOf(casesAccepting([3, 1], PRICED)).costPerAcceptedTask).toMatchObject({
    usd: expect.closeTo(3),
    basis: 'before_correction',
  });
  expect(figuresOf(casesAccepting([0], PRICED)).costPerAcceptedTask).toMatchObject({
    usd: null,
    reason: 'none_accepted',
    knownTotalUSD: expect.closeTo(6),
  });
  expect(figuresOf(casesAccepting([3], { ...PRICED, laborUSD: null })).costPerAcceptedTask).toMatchObject({
    usd: null,
    reason: 'unknown',
    knownTotalUSD: expect.closeTo(2.4),
    missing: ['laborUSD'],
  });
  expect(figuresOf(casesAccepting([3])).costPerAcceptedTask).toMatchObject({
    usd: null,
    reason: 'unknown',
    knownTotalUSD: null,
  });
  const corrected = figuresOf(casesAccepting([1], { ...PRICED, acceptedAfterCorrection: true }));
  expect([corrected.costPerAcceptedTask.usd, corrected.costPerAcceptedTaskAfterCorrection.usd]).toEqual([
    expect.closeTo(6),
    expect.closeTo(2),
  ]);
});

test('cached tokens are priced and budgeted, and tokens without a price make the cost unknown', () => {
  const usage = { inputTokens: 1_000_000, cachedInputTokens: 2_000_000, outputTokens: 100_000 };
  const prices = { inputPerMillionUSD: 3, cachedInputPerMillionUSD: 0.3, outputPerMillionUSD: 15 };
  const costs = costFields(usage, 1800, prices, { hostingPerHourUSD: 0.1 });
  expect(costs).toMatchObject({
    inferenceUSD: expect.closeTo(5.1),
    toolUSD: null,
    hostingAllocatedUSD: expect.closeTo(0.05),
    laborUSD: null,
  });
  expect(costFields(usage, 1, { ...prices, cachedInputPerMillionUSD: undefined }).inferenceUSD).toBeNull();
  expect(costFields(null, 1, prices).inferenceUSD).toBeNull();
  expect(costFields({ ...usage, inferenceUSD: 7 }, 1, prices).inferenceUSD).toBe(7);
  expect(budgetPassed(usage, costs, { maxTokens: 3_000_000 })).toContain('3100000 tokens');
  expect(budgetPassed(usage, costs, { maxTokens: 3_100_000, maxUSD: 5.1 })).toBeUndefined();
  expect(laborCost({ reviewMinutes: 3, correctionMinutes: 12 }, 40)).toBe(10);
});

test('a try that a resume replaced still counts in the costs, and a review of it only once', () => {
  const [first] = resultsOf([
    { caseId: 'a', accepted: false, inferenceUSD: 7, privateEvidenceReference: 'one' },
  ]).records;
  const history = [
    first,
    { ...first, reviewMinutes: 4 },
    { ...first, inferenceUSD: 1, privateEvidenceReference: 'two' },
  ];
  expect(withEarlierTries(history)).toMatchObject([
    { inferenceUSD: 8, reviewMinutes: 4, toolUSD: null, privateEvidenceReference: 'two' },
  ]);
});

test('records without cases are not paired by their position', () => {
  const caseless = { configuration: 'default', results: resultsOf([{ accepted: true }]) };
  expect(() => compareSides(caseless, caseless)).toThrow('have no caseId');
});

test('the median of an even number of values lies between the middle two', () => {
  expect([median([9, 1, 2]), median([9, 1, 2, 4]), median([])]).toEqual([2, 3, null]);
});

const side = (outcomes) => ({
  configuration: 'default',
  results: resultsOf(outcomes.map((accepted, index) => ({ caseId: `case-${index}`, accepted }))),
});
const times = (count, value) => Array(count).fill(value);

test('a comparison pairs jobs, and its interval is that of the resampled differences', () => {
  // B wins 8 cases, loses 2 and ties 10. Exactly, the sum of 20 resampled differences has its 2.5% and 97.5% points at 0, and 11 or 12.
  const a = side([...times(8, false), ...times(2, true), ...times(10, true), true]);
  const b = side([...times(8, true), ...times(2, false), ...times(10, true)]);
  const { pairs, difference, interval, warnings } = compareSides(a, b);
  expect([pairs, difference, interval[0]]).toEqual([20, 0.3, 0]);
  expect([11, 12]).toContain(Math.round(interval[1] * 20));
  expect(warnings).toEqual([expect.stringContaining('no pins'), 'Left out: 1 job that only one side attempted.']);
});

test('a few cases that all agree do not give a certain difference', () => {
  expect(rounded(compareSides(side(times(12, true)), side(times(12, true))).interval)).toEqual([-0.2425, 0.2425]);
  expect(compareSides(side(times(2, false)), side(times(2, true))).interval[0]).toBeLessThan(0);
});
