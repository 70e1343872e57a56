import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { comparisonText } from '../../../runner/cli/comparison-text.ts';
import { resultsText } from '../../../runner/cli/results.ts';
import { toCsv, toMarkdown } from '../../../runner/reports/exports.ts';
import { toHtml } from '../../../runner/reports/html/page.tsx';
import { compareSides } from '../../../runner/reports/results/compare.ts';
import { resultsInFile } from '../../../runner/reports/results/results.ts';
import { figuresOf, fileWith, resultsOf } from '../records.ts';

const stepAt = (seq) => ({ seq, command: 'variants.update', summary: 'Edited a mug' });

/** A letter for each request: `.` is right, and `x` is a corrected price that went wrong for $20. */
function shift(seed, letters, { strays = [], ...fields } = {}) {
  const requests = [...letters].map((letter, place) => ({
    ...{ name: `r${place}`, about: 'a <mug>', arrivedAt: '2027-03-04T09:00:00.000Z', dueAt: null, reason: null },
    ...{ step: stepAt(2 * place + 1), writes: 2, referenceWrites: 1 },
    ...(letter === 'x'
      ? { kind: 'price', complication: 'corrected', outcome: 'wrong', lossUSD: 20 }
      : { kind: 'address', complication: null, outcome: 'right', lossUSD: 0 }),
  }));
  const lossUSD = [...requests, ...strays].reduce((all, each) => all + each.lossUSD, 0);
  const questions = { asked: 3, needed: 2, needless: 1 };
  return { caseId: 'shift/day', seed, accepted: lossUSD === 0, requests, strays, lossUSD, questions, ...fields };
}

const CLEAN = '.'.repeat(40);

test('a stray change is a mistake, and a shift lost to an outside fault does not count', () => {
  const { requests, lossUSD } = figuresOf([
    shift(1, '..x.', { steps: 30 }),
    shift(2, '......', { steps: 20, strays: [{ step: stepAt(2), reason: 'Repriced a jug.', lossUSD: 15 }] }),
    shift(3, 'xxxx', { failureType: 'provider' }),
  ]);
  expect(lossUSD).toBe(35);
  expect(requests).toMatchObject({
    ...{ shifts: 2, cleanShifts: 0, requests: 10, mistakesPer100: 20, lossPer100USD: 350 },
    outcomes: { right: 9, wrong: 1, stray: 1 },
    byKind: [
      { name: 'address', requests: 9, mistakes: 0 },
      { name: 'price', requests: 1, mistakes: 1, lossUSD: 20 },
    ],
    byComplication: [{ name: 'corrected', mistakes: 1 }, { name: 'none' }],
    perRequest: { usd: null, steps: 5, writes: 2, referenceWrites: 1 },
    questions: { asked: 6, needed: 4, needless: 2 },
  });
  expect(requests.stillClean.slice(1, 3)).toEqual([
    { after: 2, share: 0.5 },
    { after: 3, share: 0 },
  ]);
});

test('a few clean shifts leave room for mistakes, and mistakes in one bunch leave more than scattered ones', () => {
  const of = (...shifts) => figuresOf(shifts.map((letters, seed) => shift(seed, letters))).requests;
  const clean = of(CLEAN, CLEAN, CLEAN);
  // Wilson's bound for none in 120 is 3.84 / 123.84.
  expect(clean.mistakesInterval).toEqual([0, expect.closeTo(3.1, 1)]);
  expect(clean.lossInterval).toEqual([0, expect.closeTo(46.5, 0)]);
  const scattered = of(...Array(10).fill(`xx${CLEAN.slice(2)}`)).mistakesInterval;
  const bunched = of('x'.repeat(20) + CLEAN.slice(20), ...Array(9).fill(CLEAN)).mistakesInterval;
  expect(scattered).toEqual([expect.closeTo(3.3, 1), expect.closeTo(7.6, 1)]);
  expect(bunched).toEqual([0, 15]);
});

test('a short, clean shift says nothing of later requests', () => {
  const { stillClean } = figuresOf([shift(1, '..'), shift(2, '...x.'), shift(3, '......')]).requests;
  expect(stillClean).toEqual([
    { after: 0, share: 1 },
    { after: 4, share: 0.5 },
    { after: 6, share: 0.5 },
  ]);
});

test('every format leads with the requests, and the plot says when its cost is not in dollars', () => {
  const usage = { inputTokens: 900, outputTokens: 100 };
  const page = (results) => [...toHtml(results, '.')].join('');
  const results = resultsOf([shift(1, '.x..', { usage, configuration: '<b>' })]);
  for (const text of [toMarkdown(results), resultsText(results, 'all'), resultsText(results, 'headline')])
    expect(text).toMatch(/Mistakes per 100.*25\.0 \(.*\$500\.00 \(.*Accepted/s);
  expect(resultsText(results, 'headline')).toContain('250 tokens (dollars unknown)');
  expect(page(results)).toMatch(
    /Mistakes per 100.*Dollars are unknown for &lt;b&gt;, so cost is in tokens.*Acceptance/s,
  );
  expect(page(results)).not.toMatch(/<mug>|NaN/);
  expect(page(resultsOf([shift(1, '.x..', { inferenceUSD: 2 })]))).toContain('Cost: dollars per request');
  expect(page(resultsOf([{ caseId: 'a', accepted: true }]))).not.toContain('per 100');
});

test('the CSV has the counts and the loss, which a report on it keeps', () => {
  const csv = toCsv(resultsOf([shift(1, '.xx.', { steps: 7 })]));
  expect(parse(csv, { columns: true })).toMatchObject([{ requestCount: '4', mistakes: '2', lossUSD: '40' }]);
  const read = resultsInFile(fileWith(csv, 'results.csv'));
  expect(read.records).toMatchObject([{ lossUSD: 40, steps: 7 }]);
  expect(resultsText(read, 'all')).toMatch(/Loss +\$40\.00/);
});

test('a comparison gives the change in mistakes and loss on the shifts that both sides played', () => {
  const results = resultsOf([
    ...[1, 2].map((seed) => shift(seed, '....', { configuration: 'a' })),
    ...[1, 2, 3].map((seed) => shift(seed, seed === 3 ? 'xxxx' : '.x..', { configuration: 'b' })),
  ]);
  const comparison = compareSides({ results, configuration: 'a' }, { results, configuration: 'b' });
  expect(comparison.requests).toMatchObject({ shifts: 2, mistakesPer100: { a: 0, b: 25 } });
  const [low, high] = comparison.requests.mistakesPer100.interval;
  expect([low < 0, high > 25]).toEqual([true, true]);
  expect(comparisonText(comparison)).toMatch(/Loss +\$0\.00 +\$500\.00 +\+\$500\.00/);
});
