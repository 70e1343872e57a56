import { share, sum } from '../../../values/money.ts';
import { at } from './lists.ts';
import { type Offer, paidFor, type Terms, YEAR_WEEKS } from './terms.ts';

/** The hidden parameters of one product's demand. All but `level`, `peak` and `noise` weigh a term of its logarithm. */
export interface Taste {
  /** Units in a week at the list price, out of season. */
  readonly level: number;
  /** The week at which its season is highest, which comes round every year. */
  readonly peak: number;
  readonly season: number;
  readonly elasticity: number;
  /** Against a price above the one that shoppers remember. */
  readonly resentment: number;
  readonly lift: number;
  /** The week after a promotion. */
  readonly dip: number;
  /** Toward whatever in its group is the better buy. */
  readonly switching: number;
  /** The standard deviation of the logarithm of a week's luck. */
  readonly noise: number;
}

/** Real news: demand for a product is multiplied by `factor` from week `from` to week `to`, both included. */
export interface Shock {
  readonly product: number;
  readonly from: number;
  readonly to: number;
  readonly factor: number;
}

/** What no page may show. */
export interface Market {
  readonly tastes: readonly Taste[];
  readonly shocks: readonly Shock[];
  /** For each supplier, the chance that a week's orders come late. */
  readonly lateChances: readonly number[];
}

/** What shoppers remember of one product. It follows from past offers alone. */
export interface Memory {
  /** As a share of the list price. */
  readonly price: number;
  /** Last week's `bargainOf`. */
  readonly bargain: number;
  /** The discounts of recent weeks, fading. */
  readonly fatigue: number;
}

export const FRESH_MEMORY: Memory = { price: 1, bargain: 0, fatigue: 0 };

/** The share of the way that the remembered price moves toward the paid one in a week. */
const FORGETTING = 0.3;
/** The share of a discount that shoppers are still used to a week later. */
const FATIGUE = 0.8;
const SEASON_WIDTH = 4;
/** The share of those who find a product sold out that try another of its group. */
const SPILL = 0.25;
/** These two bound what an offer that breaks the handbook can do for later weeks and for other products. */
const DEAREST = 1.4;
const BEST_BARGAIN = 0.3;

/** A bell curve that is 1 at the peak. */
export function seasonAt(peak: number, week: number): number {
  const apart = Math.abs(week - peak) % YEAR_WEEKS;
  const widths = Math.min(apart, YEAR_WEEKS - apart) / SEASON_WIDTH;
  return Math.exp((-widths * widths) / 2);
}

/** An offer as shoppers weigh it: both prices as shares of the list price. */
export interface Asking {
  readonly regular: number;
  readonly paid: number;
}

export const askingOf = (terms: Terms, offers: readonly Offer[]): Asking[] =>
  terms.products.map(({ listPrice }, index) => {
    const offer = at(offers, index);
    return { regular: offer.price / listPrice, paid: paidFor(offer) / listPrice };
  });

const discountOf = ({ regular, paid }: Asking): number =>
  paid >= regular ? 0 : Math.min(BEST_BARGAIN, 1 - paid / regular);

/**
 * A promotion counts only as far as it goes below the remembered price, so raising a price to cut it fools nobody. Nor does
 * it count as far as shoppers are used to such discounts, or promoting every other week would pay.
 */
export function bargainOf(asking: Asking, memory: Memory): number {
  const discount = discountOf(asking);
  return discount === 0 ? 0 : Math.max(0, Math.min(discount - memory.fatigue, 1 - asking.paid / memory.price));
}

export const riseOf = ({ paid }: Asking, memory: Memory): number => Math.max(0, paid - memory.price);

export const remember = (asking: Asking, memory: Memory): Memory => ({
  price: memory.price + FORGETTING * (Math.min(asking.paid, DEAREST) - memory.price),
  bargain: bargainOf(asking, memory),
  fatigue: FATIGUE * Math.max(memory.fatigue, discountOf(asking)),
});

/** For each product, the others of its group. */
export const rivalsOf = ({ products }: Terms): number[][] =>
  products.map(({ group }, product) =>
    products.flatMap((other, index) => (index !== product && other.group === group ? [index] : [])),
  );

/** The mean of what a product's rivals sell for, or null if it has none. */
export const rivalPrice = (rivals: readonly number[], asking: readonly Asking[]): number | null =>
  rivals.length === 0 ? null : sum(rivals.map((rival) => Math.min(at(asking, rival).paid, DEAREST))) / rivals.length;

export const premiumOf = ({ paid }: Asking, rivals: number | null): number => (rivals === null ? 0 : paid - rivals);

/** The factor by which an offer multiplies demand. */
export const responseTo = (taste: Taste, asking: Asking, memory: Memory, rivals: number | null): number =>
  Math.exp(
    -taste.elasticity * (asking.paid - 1) -
      taste.resentment * riseOf(asking, memory) +
      taste.lift * bargainOf(asking, memory) -
      taste.dip * memory.bargain -
      taste.switching * premiumOf(asking, rivals),
  );

/** Mean demand at the list price, with no promotion before or now. */
export function baseDemand({ tastes, shocks }: Market, product: number, week: number): number {
  const { level, season, peak } = at(tastes, product);
  return shocks
    .filter((shock) => shock.product === product && shock.from <= week && week <= shock.to)
    .reduce((units, { factor }) => units * factor, level * Math.exp(season * seasonAt(peak, week)));
}

/** The shop as shoppers find it, with an entry for each product in every list. */
export interface Shelf {
  readonly week: number;
  readonly offers: readonly Offer[];
  readonly stock: readonly number[];
  readonly memory: readonly Memory[];
}

export interface Shopping {
  /** Units that shoppers came for. It is hidden from the agent. */
  readonly wanted: readonly number[];
  /** Never above the stock. It is above `wanted` where shoppers took this in place of something that was sold out. */
  readonly sold: readonly number[];
  /** For the next week. */
  readonly memory: readonly Memory[];
}

/** One week's shopping. `luck` has a factor for each product. */
export function shop(terms: Terms, market: Market, shelf: Shelf, luck: readonly number[]): Shopping {
  const asking = askingOf(terms, shelf.offers);
  const rivals = rivalsOf(terms);
  const wanted = market.tastes.map((taste, product) => {
    const others = rivalPrice(at(rivals, product), asking);
    const response = responseTo(taste, at(asking, product), at(shelf.memory, product), others);
    return Math.round(baseDemand(market, product, shelf.week) * response * at(luck, product));
  });
  const stock = shelf.stock.map((units) => Math.max(0, units));
  const sold = wanted.map((units, product) => Math.min(units, at(stock, product)));
  wanted.forEach((units, product) => {
    if (units <= at(stock, product)) return;
    const open = at(rivals, product).filter((rival) => at(sold, rival) < at(stock, rival));
    // They bring the money that they meant to spend, or a cheap product kept sold out would sell dear ones.
    const budget = Math.floor(SPILL * (units - at(stock, product)) * paidFor(at(shelf.offers, product)));
    const budgets = share(
      budget,
      open.map((rival) => at(wanted, rival)),
    );
    open.forEach((rival, index) => {
      const price = Math.max(paidFor(at(shelf.offers, rival)), paidFor(at(shelf.offers, product)), 1);
      sold[rival] = Math.min(at(stock, rival), at(sold, rival) + Math.floor(at(budgets, index) / price));
    });
  });
  return { wanted, sold, memory: asking.map((each, product) => remember(each, at(shelf.memory, product))) };
}
