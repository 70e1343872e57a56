import { indexBy, slotOf } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { type Cents, sum } from '../../values/money.ts';
import { fold } from '../../values/text.ts';
import type { Order } from '../orders/records.ts';
import { paidFor } from '../payments/shares.ts';
import type { State } from '../state.ts';
import { claimedUnits } from '../warranties/lookups.ts';
import { FINAL_SALE } from './policies.ts';
import type { Return } from './records.ts';

const returnsByOrder = indexBy<Return>((each) => [each.orderId]);
const returnsByFile = indexBy<Return>((each) => each.fileIds);

/** Oldest first. */
export const returnsOf = (state: State, orderId: string): Return[] => returnsByOrder(state.returns, orderId);

export const returnsShowing = (state: State, fileId: string): Return[] => returnsByFile(state.returns, fileId);

/** A rejected or cancelled return holds no units. */
const stands = ({ status }: Return): boolean => status !== 'rejected' && status !== 'cancelled';

const unitsIn = (returns: readonly Return[], variantId: string): number =>
  sum(returns.filter(stands).flatMap(({ lines }) => lines.find((line) => line.variantId === variantId)?.quantity ?? 0));

const shippedUnits = (order: Order, variantId: string): number =>
  sum(order.lines.filter((line) => line.variantId === variantId).map((line) => line.shipped));

/** The shipped units that a return or a warranty claim can be for: those that neither has taken yet. */
export const returnableUnits = (state: State, order: Order, variantId: string): number =>
  shippedUnits(order, variantId) -
  unitsIn(returnsOf(state, order.id), variantId) -
  claimedUnits(state, order.id, variantId);

/**
 * What the customer paid for each of a return's lines. Units in earlier returns took the odd cents first, so a line's
 * returns add up to the line.
 */
export function valuesOf(state: State, returned: Return): Cents[] {
  const order = get(state, 'orders', returned.orderId);
  const earlier = returnsOf(state, order.id).filter(({ id }) => slotOf(id) < slotOf(returned.id));
  return returned.lines.map(({ variantId, quantity }) => {
    const gone = unitsIn(earlier, variantId);
    return paidFor(order, variantId, gone + quantity) - paidFor(order, variantId, gone);
  });
}

export const isFinalSale = (state: State, variantId: string): boolean =>
  get(state, 'products', get(state, 'variants', variantId).productId)
    .tags.map(fold)
    .includes(FINAL_SALE);
