import { priceNear } from '../../../server/store/trading/demand/history.ts';
import type { Offer, ProductTerms } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import { type Memory, remember, responseTo, type Taste } from '../../../server/store/trading/demand/shoppers.ts';
import { meanExcess } from './normal.ts';

/** What is known of one product for the rest of the season. The lists have an entry for each week from this one on. */
export interface Outlook {
  readonly product: ProductTerms;
  readonly taste: Taste;
  readonly memory: Memory;
  readonly price: number;
  readonly base: readonly number[];
  /** Units that reach the shelf, with today's stock in the first entry. */
  readonly arrivals: readonly number[];
  /** The first week, counted from this one, for which more can still be bought. */
  readonly leadWeeks: number;
  readonly holdingRate: number;
  readonly rivalPrice: number | null;
  /** What its rivals gain in a week if its price rises by the whole list price. */
  readonly rivalGain: number;
}

export interface Plan {
  readonly offers: readonly Offer[];
  readonly demand: readonly number[];
  readonly value: number;
}

const RATIOS = range(14, 29).map((twentieths) => twentieths / 20);
/** Weeks from one promotion to the next. */
const RHYTHMS = [2, 4, 6];
const PERCENTS_OFF = [0, 20, 30];
/** A change must earn this share of a week's sales at the list price, which keeps a week's decisions few. */
const BOTHER = 0.05;

/** The expected profit of some offers, if whatever they need is bought as soon as it can be. */
function appraise(outlook: Outlook, offers: readonly Offer[]): Plan {
  const { product, taste, base, arrivals } = outlook;
  const demand: number[] = [];
  let { memory, price: last } = outlook;
  let [stock, variance, value] = [0, 0, 0];
  for (let week = 0; week < offers.length; week++) {
    const { price, percentOff } = at(offers, week);
    const paid = price * (1 - percentOff / 100);
    const asking = { regular: price / product.listPrice, paid: paid / product.listPrice };
    const units = at(base, week) * responseTo(taste, asking, memory, outlook.rivalPrice);
    memory = remember(asking, memory);
    demand.push(units);
    stock += at(arrivals, week);
    let sold = units;
    if (week < outlook.leadWeeks) {
      variance += (units * taste.noise) ** 2;
      sold = Math.max(0, units - meanExcess(units - stock, Math.sqrt(variance)));
    } else if (units > stock) {
      value -= (units - stock) * product.unitCost * (1 + 2 * outlook.holdingRate);
      stock = units;
    }
    stock -= sold;
    value += sold * paid - stock * product.unitCost * outlook.holdingRate + outlook.rivalGain * asking.paid;
    if (price !== last) value -= BOTHER * taste.level * product.listPrice;
    if (percentOff > 0) value -= BOTHER * taste.level * product.listPrice;
    last = price;
  }
  return { offers, demand, value: value + stock * product.closingValue };
}

/** The best offers that a local search finds: first a steady price with regular promotions or none, then changes to some weeks. */
export function planOffers(outlook: Outlook): Plan {
  const weeks = outlook.base.length;
  const prices = [outlook.price, ...RATIOS.map((ratio) => priceNear(outlook.product, ratio))];
  let best = appraise(
    outlook,
    outlook.base.map(() => ({ price: outlook.product.listPrice, percentOff: 0 })),
  );
  const consider = (offers: readonly Offer[]): void => {
    const plan = appraise(outlook, offers);
    if (plan.value > best.value) best = plan;
  };
  const reprice = (from: number, to: number): void => {
    for (const price of prices)
      consider(
        best.offers.map((offer, week) => (week >= from && week < to ? { price, percentOff: offer.percentOff } : offer)),
      );
  };
  const lead = Math.min(outlook.leadWeeks, weeks);
  for (const price of prices) {
    consider(outlook.base.map(() => ({ price, percentOff: 0 })));
    // Promotions pay best from a higher price, which changing one thing at a time would not find.
    for (const every of RHYTHMS)
      consider(outlook.base.map((_, week) => ({ price, percentOff: (weeks - 1 - week) % every === 0 ? 30 : 0 })));
  }
  reprice(lead, weeks);
  reprice(0, lead);
  for (let week = weeks - 1; week >= 0; week--)
    for (const percentOff of PERCENTS_OFF) {
      const offer = at(best.offers, week);
      if (percentOff !== offer.percentOff) consider(best.offers.with(week, { price: offer.price, percentOff }));
    }
  reprice(0, weeks);
  return best;
}
