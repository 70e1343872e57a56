import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { plural, unique } from '../../values/text.ts';
import { levelAt } from '../inventory/lookups.ts';
import { moveStock } from '../inventory/movements.ts';
import { labelOf } from '../labels.ts';
import { overpaidAt } from '../payments/lookups.ts';
import { promotionsWithCode } from '../promotions/lookups.ts';
import type { Basket } from '../promotions/pricing.ts';
import { shipmentsOf, unitsIn } from '../shipments/lookups.ts';
import type { State } from '../state.ts';
import { createOrder, tooLate } from './commands.ts';
import { availableAt, refuseShortages, shortagesAt } from './commitments.ts';
import { checkCodes, checkLines, countUses, mergeLines } from './placing.ts';
import { isUntouched, type Order, type OrderLine } from './records.ts';
import { basketOf, reprice } from './repricing.ts';

type Lines = Basket['lines'];

const quantityIn = (lines: Lines, variantId: string): number =>
  lines.find((line) => line.variantId === variantId)?.quantity ?? 0;

/** How many more units of each variant the new lines have, where that is not 0. */
const changesBetween = (old: Lines, next: Lines): Lines =>
  unique([...old, ...next].map((line) => line.variantId))
    .map((variantId) => ({ variantId, quantity: quantityIn(next, variantId) - quantityIn(old, variantId) }))
    .filter(({ quantity }) => quantity !== 0);

function checkPacked(state: State, order: Order, lines: Lines): void {
  for (const { variantId, title } of order.lines) {
    const packed = unitsIn(shipmentsOf(state, order.id), variantId);
    if (quantityIn(lines, variantId) < packed)
      throw new Refusal('CONFLICT', `A pending shipment holds ${plural(packed, 'unit')} of ${title}. Delete it first.`);
  }
}

/** Moves the stock for one change, and returns what is then on back order. Those are the first units to be taken off. */
function followWithStock(tx: Transaction, order: Order, { variantId, quantity: more }: Lines[number]): number {
  const waiting = order.lines.find((line) => line.variantId === variantId)?.backordered ?? 0;
  const committed =
    more > 0 ? Math.min(more, availableAt(tx.state, variantId, order.locationId)) : Math.min(0, more + waiting);
  const level = levelAt(tx.state, variantId, order.locationId);
  if (level && committed !== 0)
    moveStock(tx, level.id, { reason: more > 0 ? 'ordered' : 'released', changes: { committed }, orderId: order.id });
  return waiting + more - committed;
}

const { lines, codes, backorder } = createOrder.input.shape;

export const changeLines = defineCommand({
  name: 'orders.changeLines',
  description:
    "Replace the lines of an order of which nothing has shipped. Its stock, discounts, tax and balance follow. Items that it had keep their price, and new ones take today's. Nothing is charged or refunded.",
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/lines' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({
    id: z.string(),
    lines: lines.describe('All that the order is to have'),
    codes: codes.describe('Further codes. The order keeps its promotions while its lines qualify'),
    backorder,
  }),
  run(tx, { id, lines: wanted, codes = [], backorder }) {
    const order = tx.get('orders', id);
    if (!isUntouched(order)) throw tooLate(order, 'its items can no longer change');
    const lines = mergeLines(wanted);
    checkLines(tx, wanted, (variantId) => quantityIn(lines, variantId) <= quantityIn(order.lines, variantId));
    const isNew = (code: string): boolean =>
      !promotionsWithCode(tx.state, code).some((offer) => order.promotionIds.includes(offer.id));
    const basket = basketOf(order, lines, codes.filter(isNew));
    checkCodes(tx.state, basket);
    const changes = changesBetween(order.lines, lines);
    if (changes.length === 0 && !codes.some(isNew)) return id;

    checkPacked(tx.state, order, lines);
    const added = changes.filter(({ quantity }) => quantity > 0);
    if (!backorder) refuseShortages(tx.state, shortagesAt(tx.state, added, order.locationId), order.locationId);
    const waiting = new Map(changes.map((change) => [change.variantId, followWithStock(tx, order, change)]));
    const priced = reprice(tx.state, order, basket);
    const lineOf = (line: (typeof priced.lines)[number]): OrderLine => {
      const { variantId } = line;
      const fresh = { title: labelOf(tx.state, variantId), sku: tx.get('variants', variantId).sku, backordered: 0 };
      const { title, sku, backordered } = order.lines.find((each) => each.variantId === variantId) ?? fresh;
      return { ...line, title, sku, shipped: 0, backordered: waiting.get(variantId) ?? backordered };
    };
    const overpaid = overpaidAt(tx.state, order, priced.total);
    tx.update('orders', id, { ...priced, lines: priced.lines.map(lineOf) });
    if (overpaid !== (order.overpaid ?? 0)) tx.update('orders', id, { overpaid });
    const without = (ids: string[], others: string[]): string[] => ids.filter((each) => !others.includes(each));
    countUses(tx, without(order.promotionIds, priced.promotionIds), -1);
    countUses(tx, without(priced.promotionIds, order.promotionIds), 1);
    return id;
  },
  summarize: ({ id }, state) => `Changed the items of order ${labelOf(state, id)}`,
});
