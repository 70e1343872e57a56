import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparisonText } from '../../../runner/cli/comparison-text.ts';
import { compareSides } from '../../../runner/reports/results/compare.ts';
import { pairedTest } from '../../../runner/reports/results/paired-test.ts';
import { summarize } from '../../../runner/reports/results/summary.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG } from '../../effort.ts';
import { resultsOf } from '../records.ts';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const VARIANTS = ['normal', 'stale', 'retry_or_duplicate'];

const attempts = (caseId, accepted, size, fields = {}) =>
  range(size).map((index) => ({ caseId, repeat: index + 1, accepted: index < accepted, ...fields }));
const side = (records) => ({ configuration: 'default', results: resultsOf(records) });
const compare = (a, b) => compareSides(side(a), side(b));
const suite = (broken) =>
  range(64).flatMap((number) =>
    VARIANTS.map((variant) => ({ caseId: `case-${number}`, variant, seed: 1, accepted: number >= broken })),
  );

test('20 of 20 against 0 of 20 on one job is a fall, though it says little of other cases', () => {
  const comparison = compare(attempts('a', 20, 20), attempts('a', 0, 20));
  // One way of C(40, 20) on each side.
  expect(comparison.test.p * 137_846_528_820).toBeCloseTo(2);
  expect(comparison).toMatchObject({ test: { change: 'fall' }, regression: true, mended: [] });
  expect(comparisonText(comparison)).toMatch(
    /On these jobs, A is better \(p < 0.0001\).\nOn other cases like them, either could be better[\s\S]*a · unspecified +20\/20 +0\/20/,
  );
});

test('3 of 64 cases that fall to nothing are a regression, and their jobs are listed', () => {
  const { test: found, regression, broke, mended } = compare(suite(0), suite(3));
  expect([found.p, regression, mended]).toEqual([expect.closeTo(2 / 2 ** 9, 10), true, []]);
  expect(broke.map(({ caseId }) => caseId)).toEqual(range(9).map((index) => `case-${Math.floor(index / 3)}`));
});

test('a rise, no change and a fall within chance are no regression', () => {
  expect(compare(suite(3), suite(0))).toMatchObject({
    test: { change: 'rise' },
    regression: false,
    mended: { length: 9 },
  });
  expect(compare(suite(3), suite(3))).toMatchObject({ test: { p: 1, change: null }, regression: false, broke: [] });
  expect(compare(suite(0), suite(1))).toMatchObject({ test: { p: 0.25, change: null }, regression: false });
});

test('one case that broke shows through the noise of the rest, but a rise in all is no regression', () => {
  const noise = (accepted) => range(60).flatMap((number) => attempts(`case-${number}`, accepted, 20));
  const before = [...noise(10), ...attempts('broken', 20, 20)];
  const fallen = compare(before, [...noise(10), ...attempts('broken', 0, 20)]);
  expect(fallen).toMatchObject({ test: { change: null }, regression: true });
  expect(comparisonText(fallen)).toContain('B fell beyond chance in broken.');
  expect(compare(before, [...noise(12), ...attempts('broken', 0, 20)]).regression).toBe(false);
});

test("a provider's faults are no fall, and no pass where they or missing attempts could hide one", () => {
  const faulty = (count) => suite(count).map((each) => (each.accepted ? each : { ...each, failureType: 'provider' }));
  expect(compare(suite(0), faulty(1))).toMatchObject({ difference: 0, broke: [], regression: false });
  expect(compare(suite(0), faulty(3))).toMatchObject({ difference: 0, broke: [], regression: null });
  const { results } = side(suite(0));
  const records = results.records.slice(9);
  const unfinished = { ...results, records, summary: summarize(records, results.records.slice(0, 9)) };
  expect(compareSides(side(suite(0)), { configuration: 'default', results: unfinished }).regression).toBeNull();
});

test('the p-value is that of dealing out each job in every possible way', () => {
  const tally = (outcomes) => ({ total: outcomes.filter(Boolean).length, size: outcomes.length });
  const bits = (mask, length) => range(length).map((at) => (mask >> at) % 2 === 1);
  const outcomes = fc.array(fc.boolean(), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(fc.tuple(outcomes, outcomes), { minLength: 1, maxLength: 3 }), (drawn) => {
      let sums = [0];
      for (const [a, b] of drawn) {
        const all = [...a, ...b];
        const hands = range(2 ** all.length).map((mask) => all.filter((_, at) => bits(mask, all.length)[at]));
        sums = hands.flatMap((hand) => (hand.length === b.length ? sums.map((each) => each + tally(hand).total) : []));
      }
      const seen = tally(drawn.flatMap(([, b]) => b)).total;
      const tail = Math.min(sums.filter((each) => each <= seen).length, sums.filter((each) => each >= seen).length);
      const { p } = pairedTest(drawn.map(([a, b]) => ({ caseId: 'a', a: tally(a), b: tally(b) })));
      expect(p).toBeCloseTo(Math.min(1, (2 * tail) / sums.length), 10);
    }),
  );
});

test('100,000 jobs that differ give the p-value of the normal curve', () => {
  const job = (fell) => ({ caseId: 'a', a: { total: Number(fell), size: 1 }, b: { total: Number(!fell), size: 1 } });
  // 310 from the middle, with a standard deviation of 158.1, is z = 1.957 after the continuity correction.
  expect(pairedTest(range(100_000).map((index) => job(index < 50_310))).p).toBeCloseTo(0.0503, 4);
});

const TRIALS = 2000;

/** The share of trials with an alarm. Each job draws its chance of acceptance, which B has times `kept`. */
function alarms(cases, jobs, [repeatsOfA, repeatsOfB], kept) {
  const random = new Random(JSON.stringify([cases, jobs, repeatsOfA, repeatsOfB, kept]));
  const play = (size, chance) => ({ total: range(size).filter(() => random.chance(chance)).length, size });
  const job = (index) => {
    const chance = random.next();
    return { caseId: String(index % cases), a: play(repeatsOfA, chance), b: play(repeatsOfB, chance * kept) };
  };
  return range(TRIALS).filter(() => pairedTest(range(cases * jobs).map(job)).regression).length / TRIALS;
}

test.each([
  [1, 1, [20, 20]],
  [12, 3, [3, 3]],
  [12, 3, [10, 2]],
  [64, 3, [1, 1]],
  [64, 3, [5, 5]],
])(
  'with %i cases of %i jobs and repeats of %j, false alarms stay under one in 20, at the rate in the manual',
  LONG,
  (cases, jobs, repeats) => {
    const rates = [1, 0.8].map((kept) => alarms(cases, jobs, repeats, kept));
    expect(rates[0]).toBeLessThan(0.05);
    const row = [cases, jobs, repeats.join(' and '), ...rates.map((rate) => `${(rate * 100).toFixed(1)}%`)];
    expect(readFileSync('docs/compare.md', 'utf8').split('\n')).toContain(`| ${row.join(' | ')} |`);
  },
);
