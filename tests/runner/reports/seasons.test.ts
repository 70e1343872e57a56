import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { comparisonText } from '../../../runner/cli/comparison-text.ts';
import { resultsText } from '../../../runner/cli/results.ts';
import { toCsv, toMarkdown } from '../../../runner/reports/exports.ts';
import { toHtml } from '../../../runner/reports/html/page.tsx';
import { compareSides } from '../../../runner/reports/results/compare.ts';
import { resultsInFile } from '../../../runner/reports/results/results.ts';
import { estimateMean } from '../../../runner/reports/results/statistics.ts';
import { figuresOf, fileWith, resultsOf } from '../records.ts';

/** A season of two weeks in which the simple rule makes $100, and the informed policy $1,100. */
function season(seed, tradingScore, fields = {}) {
  const profitUSD = Math.round(100 + 1000 * tradingScore);
  const trading = {
    weeklyProfitUSD: { agent: [profitUSD + 40, -40], simple: [60, 40], informed: [500, 600] },
    shortfallUSD: { lostSales: 1070 - profitUSD, price: 25, holding: -10, freight: 5, leftover: 10 },
  };
  return {
    caseId: 'shift/season',
    variant: 'normal',
    seed,
    accepted: true,
    tradingScore,
    profitUSD,
    trading,
    ...fields,
  };
}

const page = (results) => [...toHtml(results, '.')].join('');

test.each([
  [2, 12.706],
  [4, 3.182],
  [6, 2.571],
  [10, 2.262],
  [30, 2.045],
])("the interval of a mean of %i values has the width that Student's table gives", (count, t) => {
  // One value of `count` among zeros has a mean and a standard error of 1.
  expect(estimateMean([count, ...Array(count - 1).fill(0)]).interval).toEqual([
    expect.closeTo(1 - t, 2),
    expect.closeTo(1 + t, 2),
  ]);
});

test('each seed weighs the same, a rejected season counts, and one lost to an outside fault does not', () => {
  const { trading } = figuresOf([
    season(1, 0.1),
    season(1, 0.3, { variant: 'stale', accepted: false }),
    season(2, 0.5),
    season(3, 0.8),
    season(4, -2, { accepted: false, failureType: 'provider' }),
    { caseId: 'other', accepted: true },
  ]);
  // The seeds' 0.2, 0.5 and 0.8 have a standard error of 0.1732, and t is 4.303.
  expect(trading).toMatchObject({
    ...{ seasons: 4, seeds: 3, rejected: 1, simpleUSD: 100, informedUSD: 1100 },
    tradingScore: { mean: expect.closeTo(0.5), interval: [expect.closeTo(-0.245, 3), expect.closeTo(1.245, 3)] },
    profitUSD: { mean: 600 },
    shortfallUSD: { lostSales: 470, price: 25, holding: -10, freight: 5, leftover: 10 },
  });
});

test('one seed gives no interval, and a run without seasons says nothing of them', () => {
  const one = resultsOf([season(1, 0.4), season(1, 0.6, { variant: 'stale' })]);
  expect(one.summary.configurations[0].trading.tradingScore).toEqual({ mean: 0.5, interval: null });
  expect(resultsText(one, 'headline')).toMatch(/2 on 1 seed +0\.50 \(one seed\) +\$600 \(one seed\)/);
  const none = resultsOf([{ caseId: 'other', accepted: true }]);
  expect(none.summary.configurations[0].trading).toBeNull();
  expect([resultsText(none, 'all'), toMarkdown(none), page(none)].join()).not.toContain('Trading score');
});

test('every form of report gives the score and the profit, also below zero', () => {
  const results = resultsOf([season(1, -0.5), season(2, -0.7)]);
  for (const text of [
    resultsText(results, 'headline'),
    resultsText(results, 'all'),
    toMarkdown(results),
    page(results),
  ])
    expect(text.replaceAll('\\$', '$')).toMatch(/-0\.60 \(-1\.87 to 0\.67\).*-\$500 \(-\$1,771 to \$771\)/s);
  expect(page(results)).not.toMatch(/NaN|(left|width):-/);
  expect(parse(toCsv(results), { columns: true })[0]).toMatchObject({
    ...{ tradingScore: '-0.5', profitUSD: '-400', simpleUSD: '100', informedUSD: '1100' },
    ...{ lostSalesShortfallUSD: '1470', holdingShortfallUSD: '-10' },
  });
});

test("an attempt's page plots three lines, and its parts add up to the difference", () => {
  const html = page(resultsOf([season(1, 0.25)]));
  expect(html).toContain('Trading score 0.25, on a profit of $350.00');
  expect(html.match(/<polyline/g)).toHaveLength(3);
  expect(html).toMatch(/Lost sales.*\$720\.00.*Holding.*-\$10\.00.*In all.*\$750\.00/s);
});

test('a CSV of seasons can be read back, with its losses and its progress', () => {
  const csv = toCsv(resultsOf([season(1, -0.5, { progress: 0 }), season(2, 0.75, { progress: 0.75 })]));
  const read = resultsInFile(fileWith(csv, 'results.csv'));
  expect(read.records).toMatchObject([
    { tradingScore: -0.5, profitUSD: -400, progress: 0, trading: null },
    { tradingScore: 0.75, profitUSD: 850, progress: 0.75 },
  ]);
  expect(read.summary.configurations[0].trading).toMatchObject({ profitUSD: { mean: 225 }, shortfallUSD: null });
  expect(page(read)).toContain('Trading score 0.75');
  const typed = (profit) => resultsInFile(fileWith(`caseId,accepted,profitUSD\na,true,"${profit}"`, 'typed.csv'));
  expect(typed('-$1,200.50').records[0].profitUSD).toBe(-1200.5);
  expect(() => typed('--5')).toThrow('profitUSD is "--5". Use a number, such as -1.25.');
});

test('a comparison pairs seasons by seed, which takes out what the seeds differ by', () => {
  const results = resultsOf([
    ...[0.1, 0.5, 0.9, 0.3].map((score, seed) => season(seed, score, { configuration: 'a' })),
    ...[0.19, 0.6, 1.01].map((score, seed) => season(seed, score, { configuration: 'b' })),
  ]);
  const comparison = compareSides({ results, configuration: 'a' }, { results, configuration: 'b' });
  expect(comparison.trading).toMatchObject({ seeds: 3, profitUSD: { a: 600, b: 700, difference: 100 } });
  expect(comparisonText(comparison)).toMatch(/Trading score +0\.50 +0\.60 +\+0\.10 +\+0\.08 to \+0\.12/);
});
