import { ARTICLES, type Article } from '../../kit/catalog.ts';
import { rows, STAFF, type World } from '../../kit/index.ts';
import type { ExchangeRates, SupplierSite, Unit } from '../../kit/purchasing.ts';
import { certificate, inventSite, MAKER_NAMES, siteProduct, UNITS } from '../../kit/purchasing.ts';
import { addDays, type Cents } from '../../kit/values.ts';

export const CERTIFICATE = 'Food Contact Seal';

/** The most that the owner accepts: as the price of a piece, the lead time and the minimum order. */
interface Limits {
  price: Cents;
  days: number;
  pieces: number;
}

interface Plan {
  /** Its price for one piece, as a part of the most that the owner will pay. */
  price: number;
  currency?: SupplierSite['currency'];
  unit?: Unit;
  pieces?: number;
  leadTimeDays?: number;
  /** For each of its certificates, the days until it runs out. */
  expiries?: number[];
}

/** Makes seven makers the only ones in the directory that offer the article. Only those in `fitting` meet every limit. */
export function listMakers(world: World, article: Article, limits: Limits, rates: ExchangeRates) {
  const { random, today } = world;
  const others = ARTICLES.filter((each) => each !== article);
  const plans = {
    cheapest: { price: 0.76, leadTimeDays: limits.days, pieces: limits.pieces, expiries: [-200, 529] },
    runnerUp: { price: 0.85, expiries: [random.int(150, 400)] },
    third: { price: 0.93, ...(random.chance(0.5) && { expiries: [] }) },
    lapsed: { price: 0.62, expiries: [-random.int(5, 40)] },
    slow: { price: 0.68, leadTimeDays: limits.days + 7 },
    bulk: { price: 0.7, unit: 'case of 24', pieces: limits.pieces + 48 },
    // Its figure is under the limit until it is converted.
    dear: { price: 1.12, currency: 'GBP', unit: 'piece' },
  } satisfies Record<string, Plan>;
  const names = random.shuffle(MAKER_NAMES);
  const makers = world.edit(STAFF.owner, (tx) => {
    for (const { id, products } of rows(tx.state.supplierSites))
      tx.update('supplierSites', id, { products: products.filter(({ name }) => name !== article.name) });
    const planted = random.shuffle(Object.entries<Plan>(plans)).map(([role, plan], at) => {
      const { price, pieces = random.pick([48, 72, 96]), expiries = [random.int(150, 600)], ...terms } = plan;
      const known = { name: names[at] ?? '', leadTimeDays: random.pick([14, 18, 21]), ...terms };
      const site = inventSite(random, today, random.sample(others, 3), known);
      const perUnit = (limits.price * price * UNITS[site.unit] * 100) / rates[site.currency];
      const seals = expiries.map((days) => certificate(random, CERTIFICATE, addDays(today, days)));
      const row = tx.insert('supplierSites', {
        ...site,
        minimumUnits: pieces / UNITS[site.unit],
        products: random.shuffle([...site.products, siteProduct(random, article, Math.round(perUnit / 5) * 5)]),
        certificates: [...site.certificates, ...seals],
      });
      return [role, row];
    });
    return Object.fromEntries(planted) as Record<keyof typeof plans, SupplierSite>;
  });
  const fitting: [SupplierSite, SupplierSite, ...SupplierSite[]] = [makers.cheapest, makers.runnerUp];
  if (!plans.third.expiries) fitting.push(makers.third);
  return { makers, fitting };
}
