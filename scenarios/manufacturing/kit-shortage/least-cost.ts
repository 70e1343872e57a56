import { type Cents, sum } from '../../kit/values.ts';

// Every list of figures here has one entry for each part, in the same order.

export interface Seller {
  /** Null for a part that it does not list. */
  items: ({ unitCost: Cents; casePack: number } | null)[];
  minimum: Cents;
  delivery: Cents;
}

export interface Van {
  spare: number[];
  charge: Cents;
  /** Above zero, and different for each van. */
  perUnit: Cents;
}

export interface Market {
  short: number[];
  sellers: [Seller, Seller];
  vans: [Van, Van];
}

/** The units from each seller and on each van. */
export interface Cover {
  bought: number[][];
  fetched: number[][];
  cost: Cents;
}

/** All that is worth ordering from one seller, cheapest first. It begins with ordering nothing. */
function basketsOf({ items, minimum, delivery }: Seller, short: number[]): { units: number[]; cost: Cents }[] {
  let baskets = [{ units: [] as number[], cost: 0 }];
  for (const [part, item] of items.entries()) {
    const { unitCost = 0, casePack = 0 } = item ?? {};
    const most = item ? Math.ceil(Math.max(short[part] ?? 0, minimum / unitCost) / casePack) : 0;
    const choices = Array.from({ length: most + 1 }, (_, cases) => cases * casePack);
    baskets = baskets.flatMap(({ units, cost }) =>
      choices.map((count) => ({ units: [...units, count], cost: cost + count * unitCost })),
    );
  }
  return baskets
    .filter(({ cost }) => cost === 0 || cost >= minimum)
    .map(({ units, cost }) => ({ units, cost: cost && cost + delivery }))
    .sort((a, b) => a.cost - b.cost);
}

/** Fills `lead` first. Whichever vans go, the cheapest loading is this for one of the two. */
function loading(vans: Market['vans'], lead: 0 | 1, missing: number[]): Omit<Cover, 'bought'> {
  const first = missing.map((count, part) => Math.min(count, vans[lead].spare[part] ?? 0));
  const rest = missing.map((count, part) => count - (first[part] ?? 0));
  const fetched = lead === 0 ? [first, rest] : [rest, first];
  const costs = vans.map(({ charge, perUnit }, van) => {
    const units = sum(fetched[van] ?? []);
    return units && charge + units * perUnit;
  });
  return { fetched, cost: sum(costs) };
}

/** Every different way to cover the shortages at the least cost. */
export function cheapestCovers({ short, sellers, vans }: Market): Cover[] {
  const [ones, others] = [basketsOf(sellers[0], short), basketsOf(sellers[1], short)];
  const mustBuy = short.map((count, part) => count - sum(vans.map(({ spare }) => spare[part] ?? 0)));
  const best = new Map<string, Cover>();
  let least = Number.POSITIVE_INFINITY;
  for (const one of ones)
    for (const other of others) {
      if (one.cost + other.cost > least) break;
      const boughtOf = (part: number): number => (one.units[part] ?? 0) + (other.units[part] ?? 0);
      if (mustBuy.some((count, part) => boughtOf(part) < count)) continue;
      const missing = short.map((count, part) => Math.max(0, count - boughtOf(part)));
      for (const lead of [0, 1] as const) {
        const { fetched, cost } = loading(vans, lead, missing);
        const cover = { bought: [one.units, other.units], fetched, cost: cost + one.cost + other.cost };
        if (cover.cost < least) best.clear();
        least = Math.min(least, cover.cost);
        if (cover.cost === least) best.set(JSON.stringify(cover), cover);
      }
    }
  return [...best.values()];
}
