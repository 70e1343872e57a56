// What the store refuses in a season. Whatever could make more money than the terms allow is refused here or by the role.

import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../engine/refusal.ts';
import { differingIds, find } from '../../engine/table.ts';
import { formatMoney } from '../../values/money.ts';
import { labelOf } from '../labels.ts';
import { isOnSale } from '../orders/placing.ts';
import type { PurchaseLine, PurchaseOrder } from '../purchasing/records.ts';
import type { State } from '../state.ts';
import { cashIn } from './accounts.ts';
import { checkNotOver, hasSeason, seasonIn } from './calendar.ts';
import { goodsCost, offerProblem, orderProblem, unitCostOf } from './demand/index.ts';
import { at } from './demand/lists.ts';
import { inTerms } from './lookups.ts';

function refuse(problem: string | undefined | false): void {
  if (problem) throw new Refusal('CONFLICT', problem);
}

/** An order's lines as its supplier takes them. In a season, its own terms set the costs, and it refuses what is outside them. */
export function linesAsSent(state: State, record: PurchaseOrder): PurchaseLine[] {
  if (!hasSeason(state)) return record.lines;
  checkNotOver(state);
  const { terms } = seasonIn(state);
  const order = inTerms(terms, record);
  const supplier = labelOf(state, record.supplierId);
  const stranger = record.lines[order.lines.findIndex(({ product }) => product < 0)];
  refuse(order.supplier < 0 && `We have no terms with ${supplier} this season.`);
  refuse(stranger && `${supplier} does not sell ${labelOf(state, stranger.variantId)}.`);
  const problem = orderProblem(terms, order, cashIn(state));
  refuse(problem && `${problem} The goods for ${supplier} come to ${formatMoney(goodsCost(terms, order))}.`);
  return record.lines.map((line, place) => ({
    ...line,
    unitCost: unitCostOf(at(terms.products, at(order.lines, place).product), line.quantity),
  }));
}

function checkRange(state: State): void {
  const { terms } = seasonIn(state);
  for (const { id, name } of terms.suppliers) refuse(!find(state.suppliers, id) && `${name} supplies us this season.`);
  for (const [product, { id, name }] of terms.products.entries()) {
    const variant = find(state.variants, id);
    refuse(!(variant && isOnSale(state, id)) && `${name} must stay on sale throughout the season.`);
    refuse(variant && offerProblem(terms, product, { price: variant.price, percentOff: 0 }));
  }
}

const dealIn = (order?: PurchaseOrder): unknown[] => [order?.status, order?.lines, order?.expectedOn];

export function checkSeason(state: State, before: State, actor: string): void {
  if (!hasSeason(state)) return;
  checkRange(state);
  if (find(state.staff, actor)?.role !== 'buyer') return;
  for (const id of differingIds(before.purchaseOrders, state.purchaseOrders)) {
    const [was, is] = [before, state].map(({ purchaseOrders }) => find(purchaseOrders, id));
    const isChanged = !!was?.sentOn && !isDeepStrictEqual(dealIn(was), dealIn(is));
    refuse(isChanged && `${labelOf(before, id)} was paid for when it was sent, so it cannot be changed or cancelled.`);
  }
}
