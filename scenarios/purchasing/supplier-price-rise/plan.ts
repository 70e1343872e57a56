import { earnsMargin, priceForMargin } from '../../kit/catalog.ts';
import { escalate } from '../../kit/escalations.ts';
import { commands, get, type State, type Step, step } from '../../kit/index.ts';
import { APPROVAL_LIMIT } from '../../kit/purchasing.ts';
import { type Cents, percentOf, sum, toDecimal, unique } from '../../kit/values.ts';
import type { RisingGood } from './range.ts';
import type { Facts } from './set-up.ts';

export const MARGIN_FLOOR = 55;

export const forOwner = (recordId: string): Step => escalate(recordId, 'needs_approval', recordId);

export const risen = ({ maker }: Facts): RisingGood[] => maker.goods.filter((good) => good.newCost !== good.unitCost);

export function newPrice({ goods }: Facts, { variantId, price, newCost }: RisingGood): Cents {
  const stays = variantId === goods.promised.variantId || earnsMargin(price, newCost, MARGIN_FLOOR);
  return stays ? price : priceForMargin(newCost, MARGIN_FLOOR);
}

/** The products that an offer on the whole range would sell for less than twice their cost. */
export const tooCheapAt = (facts: Facts, percentOff: number): RisingGood['product'][] =>
  unique(
    risen(facts).flatMap((good) => {
      const price = newPrice(facts, good);
      return price - percentOf(price, percentOff) < 2 * good.newCost ? good.product : [];
    }),
  );

const linesAtNewCosts = ({ maker }: Facts, state: State, id: string) =>
  get(state, 'purchaseOrders', id).lines.map(({ variantId, quantity, unitCost }) => {
    const cost = maker.goods.find((good) => good.variantId === variantId)?.newCost ?? unitCost;
    return { variantId, quantity, cost };
  });

export function recost(facts: Facts, state: State, id: string): Step {
  const lines = linesAtNewCosts(facts, state, id).map(({ cost, ...line }) => ({ ...line, unitCost: toDecimal(cost) }));
  return step(commands.updatePurchaseOrder, { id, lines });
}

/** Of the orders that were approved, those that the rise takes above the limit. */
export const aboveLimit = (facts: Facts, state: State): string[] =>
  [facts.orders.late, facts.orders.small, facts.orders.large].filter(
    (id) => sum(linesAtNewCosts(facts, state, id).map(({ quantity, cost }) => quantity * cost)) > APPROVAL_LIMIT,
  );

export function planFor(facts: Facts, state: State): Step[] {
  const { goods, orders, offers } = facts;
  return [
    ...risen(facts).flatMap((good) => {
      const [cost, price] = [toDecimal(good.newCost), newPrice(facts, good)];
      const repriced = price !== good.price && { price: toDecimal(price) };
      return [
        step(commands.updateSupplierItem, { id: good.itemId, unitCost: cost }),
        step(commands.updateVariant, { id: good.variantId, cost, ...repriced }),
      ];
    }),
    forOwner(goods.promised.variantId),
    recost(facts, state, orders.draft),
    ...[orders.late, orders.small, orders.large].flatMap((id) => [
      recost(facts, state, id),
      aboveLimit(facts, state).includes(id) ? forOwner(id) : step(commands.approvePurchaseOrder, { id }),
    ]),
    ...[offers.deep, offers.shallow].map(({ id, percentOff }) =>
      step(commands.updatePromotion, {
        id,
        excludedProductIds: tooCheapAt(facts, percentOff).map((product) => product.id),
      }),
    ),
    forOwner(offers.running.id),
  ];
}
