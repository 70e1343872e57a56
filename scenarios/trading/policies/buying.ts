import { goodsCost, type Order, orderCost, unitCostOf } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';
import { meanExcess } from './normal.ts';
import type { Outlook, Plan } from './pricing.ts';
import type { View } from './view.ts';

export interface Need {
  readonly product: number;
  readonly outlook: Outlook;
  readonly plan: Plan;
}

/** The weeks between orders at which freight and holding about balance. */
const CYCLE_WEEKS = 3;
/** Plans change, so demand is less sure than its luck alone makes it. */
const DRIFT = 0.04;

/**
 * The expected cost of buying some units now, when the next order comes `cycle` weeks after this one: margin lost
 * before then, holding, and the loss on what is left at the close, less any price break.
 */
function costOfBuying({ outlook, plan }: Need, cycle: number, lateChance: number): (quantity: number) => number {
  const { product, taste, leadWeeks, arrivals, holdingRate } = outlook;
  const weeks = plan.demand.length;
  // Shoppers who find nothing before the order comes are lost, and use none of it.
  let stock = 0;
  for (const week of range(0, leadWeeks)) stock = Math.max(0, stock + at(arrivals, week) - at(plan.demand, week));
  stock += sum(arrivals.slice(leadWeeks));
  const until = range(leadWeeks, weeks).map((week) => {
    const mean = sum(plan.demand.slice(leadWeeks, week + 1));
    const luck = sum(plan.demand.slice(stock > 0 ? 0 : leadWeeks, week + 1).map((units) => (units * taste.noise) ** 2));
    return { mean, deviation: Math.sqrt(luck + (DRIFT * mean) ** 2) };
  });
  const last = Math.min(cycle, until.length) - 1;
  const { price, percentOff } = at(plan.offers, leadWeeks + last);
  const margin = price * (1 - percentOff / 100) - product.unitCost;
  return (quantity) => {
    const short = (week: number): number => {
      const { mean, deviation } = at(until, Math.min(week, until.length - 1));
      return meanExcess(mean - stock - quantity, deviation);
    };
    const left = until.map(({ mean, deviation }) => meanExcess(stock + quantity - mean, deviation));
    return (
      margin * ((1 - lateChance) * short(last) + lateChance * short(last + 1)) +
      sum(left) * product.unitCost * holdingRate +
      at(left, left.length - 1) * (product.unitCost - product.closingValue) -
      quantity * (product.unitCost - unitCostOf(product, quantity))
    );
  };
}

/** The cost is convex on each side of the price break, so each side is walked until it rises. */
function bestQuantity({ outlook: { product } }: Need, cost: (quantity: number) => number): number {
  const descend = (start: number): number => {
    let quantity = start;
    while (cost(quantity + product.casePack) < cost(quantity)) quantity += product.casePack;
    return quantity;
  };
  const [below, above] = [descend(0), descend(product.breakQuantity)];
  return cost(above) < cost(below) ? above : below;
}

/** This week's order to one supplier, if waiting would cost more than the freight. */
export function planOrder(
  view: View,
  supplier: number,
  needs: readonly Need[],
  lateChance: number,
  cash: number,
): Order | undefined {
  const { terms } = view;
  const { leadWeeks, freight, minimumOrder } = at(terms.suppliers, supplier);
  const selling = (needs[0]?.plan.demand.length ?? 0) - leadWeeks;
  if (selling <= 0) return undefined;

  const gains = needs.map((need) => {
    const cost = costOfBuying(need, 1, lateChance);
    return cost(0) - cost(bestQuantity(need, cost));
  });
  if (sum(gains) <= freight) return undefined;

  const cycle = Math.ceil(selling / Math.max(1, Math.round(selling / CYCLE_WEEKS)));
  const lines = needs.map((need) => {
    const cost = costOfBuying(need, cycle, lateChance);
    const { casePack, unitCost } = need.outlook.product;
    return { product: need.product, quantity: bestQuantity(need, cost), cost, casePack, unitCost };
  });
  type Line = (typeof lines)[number];
  const order = (): Order => ({
    supplier,
    lines: lines.filter(({ quantity }) => quantity > 0).map(({ product, quantity }) => ({ product, quantity })),
  });
  /** Adds or takes off the one case that does the least harm for its money. */
  const adjust = (among: readonly Line[], cases: 1 | -1): void => {
    const harm = ({ cost, quantity, casePack, unitCost }: Line): number =>
      (cost(quantity + cases * casePack) - cost(quantity)) / (casePack * unitCost);
    const line = among.reduce((best, each) => (harm(each) < harm(best) ? each : best));
    line.quantity += cases * line.casePack;
  };
  while (goodsCost(terms, order()) < minimumOrder) adjust(lines, 1);
  while (orderCost(terms, order()) > cash && order().lines.length > 0)
    adjust(
      lines.filter(({ quantity }) => quantity > 0),
      -1,
    );
  const saved = sum(lines.map(({ cost, quantity }) => cost(0) - cost(quantity)));
  return goodsCost(terms, order()) >= minimumOrder && saved > freight ? order() : undefined;
}
