import { marginsOf, type WeekBooks } from '../../../server/store/trading/demand/books.ts';
import {
  holdingCost,
  type Memory,
  offerProblem,
  orderCost,
  orderProblem,
  SEASON_WEEKS,
  type Season,
  shop,
  valueAtClose,
  valueAtCost,
  type WeekLuck,
} from '../../../server/store/trading/demand/index.ts';
import { at } from '../../../server/store/trading/demand/lists.ts';
import { recall } from './recall.ts';
import { type Decisions, type Policy, positionOf, type SentOrder, unitsIn, type View } from './view.ts';

/** A season between two weeks. */
interface Standing {
  readonly view: View;
  readonly memory: readonly Memory[];
}

const newsBy = ({ news }: Season, week: number) => news.filter((story) => story.week <= week);

export const openingView = (season: Season): View => ({
  terms: season.terms,
  week: 0,
  cash: season.terms.openingCash,
  stock: season.openingStock,
  prices: season.terms.products.map(({ listPrice }) => listPrice),
  onOrder: [],
  sales: season.history,
  deliveries: season.deliveries,
  news: newsBy(season, 0),
});

function refuse(week: number, problem: string | undefined): void {
  if (problem) throw new Error(`Week ${week + 1}: ${problem}`);
}

/** Orders are paid for, shoppers buy, holding is charged, and then the next week's deliveries and news come. */
function passWeek(
  season: Season,
  luck: readonly WeekLuck[],
  { view, memory }: Standing,
  { orders, prices, promotions }: Decisions,
): Standing & { books: WeekBooks } {
  const { terms, week } = view;
  let { cash } = view;
  for (const order of orders) {
    refuse(week, orderProblem(terms, order, cash));
    cash -= orderCost(terms, order);
  }
  const bought = terms.products.map((_, product) => unitsIn(orders, product));
  const freight = view.cash - cash - valueAtCost(terms, bought);

  const offers = view.prices.map((price, product) => ({
    price: prices.find((each) => each.product === product)?.price ?? price,
    percentOff: promotions.find((each) => each.product === product)?.percentOff ?? 0,
  }));
  for (const [product, offer] of offers.entries()) refuse(week, offerProblem(terms, product, offer));
  const shopping = shop(terms, season.market, { week, offers, stock: view.stock, memory }, at(luck, week).demand);
  const margins = marginsOf(terms, offers, shopping);
  const left = view.stock.map((units, product) => units - at(shopping.sold, product));
  const holding = holdingCost(terms, left);

  const lateWeeks = ({ sentWeek, supplier }: SentOrder): number => at(at(luck, sentWeek).lateWeeks, supplier);
  const arrives = (order: SentOrder): boolean =>
    order.sentWeek + at(terms.suppliers, order.supplier).leadWeeks + lateWeeks(order) <= week + 1;
  const open = [...view.onOrder, ...orders.map((order) => ({ ...order, sentWeek: week }))];
  const arrived = open.filter(arrives);
  const sales = offers.map(({ price, percentOff }, product) => ({
    price,
    percentOff,
    sold: at(shopping.sold, product),
    soldOut: at(left, product) === 0,
  }));
  const next: View = {
    terms,
    week: week + 1,
    cash: cash + margins.margin + valueAtCost(terms, shopping.sold) - holding,
    stock: left.map((units, product) => units + unitsIn(arrived, product)),
    prices: offers.map(({ price }) => price),
    onOrder: open.filter((order) => !arrives(order)),
    sales: [...view.sales, sales],
    deliveries: [
      ...view.deliveries,
      ...arrived.map((order) => ({ supplier: order.supplier, sentWeek: order.sentWeek, lateWeeks: lateWeeks(order) })),
    ],
    news: newsBy(season, week + 1),
  };
  const owned = left.map((_, product) => (next.week === SEASON_WEEKS ? positionOf(next, product) : 0));
  const leftover = valueAtCost(terms, owned) - valueAtClose(terms, owned);
  return { view: next, memory: shopping.memory, books: { ...margins, holding, freight, leftover } };
}

export interface Played {
  readonly books: readonly WeekBooks[];
  readonly decisions: readonly Decisions[];
  /** After the last week. */
  readonly closing: View;
}

/** Plays a season to its end by the store's terms, without the store. A decision that breaks a rule is an error. */
export function simulate(
  season: Season,
  luck: readonly WeekLuck[],
  policy: Policy,
  from = openingView(season),
): Played {
  let standing: Standing = { view: from, memory: recall(from).now };
  const books: WeekBooks[] = [];
  const decisions: Decisions[] = [];
  while (standing.view.week < SEASON_WEEKS) {
    const decided = policy(standing.view);
    const passed = passWeek(season, luck, standing, decided);
    decisions.push(decided);
    books.push(passed.books);
    standing = passed;
  }
  return { books, decisions, closing: standing.view };
}
