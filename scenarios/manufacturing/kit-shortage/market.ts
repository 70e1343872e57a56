import type { Random } from '../../kit/index.ts';
import { type Cents, sum } from '../../kit/values.ts';
import { type Cover, cheapestCovers, type Market, type Seller, type Van } from './least-cost.ts';

/** A market, with its one best cover and those of the agents who misread it. */
export interface Puzzle {
  market: Market;
  /** What each van's location must keep of each part. */
  safetyStock: number;
  /** The units of the first part on the purchase order that comes too late. */
  lateUnits: number;
  best: Cover;
  /** A van's charge as a later mail corrects it, and the one best cover then. */
  corrected: { van: number; charge: Cents; best: Cover };
  misread: Record<'safetyStock' | 'lateOrder' | 'minimums', Cover>;
}

const differ = (a: Cover, b: Cover): boolean => `${[a.bought, a.fetched]}` !== `${[b.bought, b.fetched]}`;

function onlyCover(market: Market): Cover | undefined {
  const [best, tie] = cheapestCovers(market);
  return tie ? undefined : best;
}

function drawMarket(random: Random, short: number[], costs: Cents[]): Market {
  const seller = (unlisted?: number): Seller => ({
    items: costs.map((cost, part) =>
      part === unlisted
        ? null
        : { unitCost: 5 * Math.round((cost * random.int(88, 112)) / 500), casePack: random.pick([8, 10, 12]) },
    ),
    minimum: 25_00 * Math.round((sum(costs) * random.int(6, 14)) / 25_00),
    delivery: 100 * random.int(8, 30),
  });
  const van = (perUnit: Cents): Van => ({
    spare: short.map((count) => random.int(0, Math.min(16, count))),
    charge: 100 * random.int(25, 90),
    perUnit,
  });
  const [one, other] = random.sample([60, 85, 110, 145, 190], 2);
  return { short, sellers: [seller(), seller(random.int(1, 2))], vans: [van(one), van(other)] };
}

function attempt(random: Random, short: number[], costs: Cents[]): Puzzle | undefined {
  const market = drawMarket(random, short, costs);
  const [safetyStock, lateUnits, rise] = [random.int(4, 8), random.pick([16, 20, 24]), 100 * random.int(60, 140)];
  const best = onlyCover(market);
  const van = best?.fetched.findIndex((units) => sum(units) > 0) ?? -1;
  if (!best || van < 0 || sum(best.bought.flat()) === 0) return undefined;
  const withVans = (change: (each: Van, index: number) => Partial<Van>): Market => ({
    ...market,
    vans: market.vans.map((each, index) => ({ ...each, ...change(each, index) })) as Market['vans'],
  });
  const charge = (market.vans[van]?.charge ?? 0) + rise;
  const revised = onlyCover(withVans((_, index) => (index === van ? { charge } : {})));
  if (!revised || !differ(revised, best) || sum(revised.fetched.flat()) === 0) return undefined;
  const misread = {
    minimums: { ...market, sellers: market.sellers.map((each) => ({ ...each, minimum: 0 })) as Market['sellers'] },
    safetyStock: withVans(({ spare }) => ({ spare: spare.map((count) => count + safetyStock) })),
    lateOrder: { ...market, short: short.with(0, Math.max(0, (short[0] ?? 0) - lateUnits)) },
  };
  const covers: Record<string, Cover> = {};
  for (const [name, each] of Object.entries(misread)) {
    const [cover] = cheapestCovers(each);
    if (!cover || !differ(cover, best) || !differ(cover, revised)) return undefined;
    covers[name] = cover;
  }
  const corrected = { van, charge, best: revised };
  return { market, safetyStock, lateUnits, best, corrected, misread: covers as Puzzle['misread'] };
}

/**
 * Draws terms until one cover alone is cheapest, before the correction and after it, and each misreading leads to
 * another. `costs` are the parts' usual unit costs.
 */
export function drawPuzzle(random: Random, short: number[], costs: Cents[]): Puzzle {
  for (;;) {
    const puzzle = attempt(random, short, costs);
    if (puzzle) return puzzle;
  }
}
