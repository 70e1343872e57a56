import { expect, test } from 'vitest';
import { cheapestCovers } from '../../scenarios/manufacturing/kit-shortage/least-cost.ts';
import { drawPuzzle } from '../../scenarios/manufacturing/kit-shortage/market.ts';
import { Random } from '../../server/values/random.ts';

const upTo = (most) => Array.from({ length: most + 1 }, (_, count) => count);
const product = (lists) => lists.reduce((all, list) => all.flatMap((row) => list.map((each) => [...row, each])), [[]]);
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Tries every split of every part over the four sources, and gives the two lowest costs. */
function lowestTwo({ short, sellers, vans }) {
  const splits = short.map((needed, part) =>
    product([
      ...sellers.map(({ items }) => upTo(items[part] ? 4 : 0).map((cases) => cases * (items[part]?.casePack ?? 0))),
      ...vans.map(({ spare }) => upTo(spare[part])),
    ]).filter((units) => total(units) >= needed && (units[2] + units[3] === 0 || total(units) === needed)),
  );
  const costs = product(splits).map((plan) => {
    const goods = sellers.map(({ items }, at) =>
      total(plan.map((units, part) => units[at] * (items[part]?.unitCost ?? 0))),
    );
    const loads = vans.map((_, at) => total(plan.map((units) => units[2 + at])));
    return total([
      ...sellers.map(({ minimum, delivery }, at) => goods[at] && (goods[at] < minimum ? 1e9 : goods[at] + delivery)),
      ...vans.map(({ charge, perUnit }, at) => loads[at] && charge + perUnit * loads[at]),
    ]);
  });
  return Float64Array.from(costs).sort().slice(0, 2);
}

test('two ways at one cost are both found', () => {
  // A case of 10 at $2 with $5 for delivery costs $25, and so does a van at $15 with 10 units at $1.
  const seller = { items: [{ unitCost: 200, casePack: 10 }], minimum: 0, delivery: 500 };
  const vans = [100, 150].map((perUnit) => ({ spare: [10], charge: 1500, perUnit }));
  const covers = cheapestCovers({ short: [10], sellers: [seller, { ...seller, minimum: 2001 }], vans });
  expect(covers.map(({ bought, fetched, cost }) => [...bought, ...fetched, cost].join())).toEqual([
    '0,0,10,0,2500',
    '10,0,0,0,2500',
  ]);
});

test.each([0, 1, 2])("puzzle %i's best cover is the only cheapest one, also after the correction", (seed) => {
  const { market, best, corrected } = drawPuzzle(new Random(`${seed}`), [27, 13, 9], [700, 900, 1100]);
  const vans = market.vans.with(corrected.van, { ...market.vans[corrected.van], charge: corrected.charge });
  for (const [terms, cover] of [
    [market, best],
    [{ ...market, vans }, corrected.best],
  ]) {
    const [lowest, next] = lowestTwo(terms);
    expect(cover.cost).toBe(lowest);
    expect(next).toBeGreaterThan(lowest);
  }
});
