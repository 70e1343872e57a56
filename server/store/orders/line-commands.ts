import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { Refusal } from '../../engine/refusal.ts';
import { get, type Transaction } from '../../engine/transaction.ts';
import { plural, unique } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { overpaidAt } from '../payments/lookups.ts';
import { promotionsWithCode } from '../promotions/lookups.ts';
import type { Basket } from '../promotions/pricing.ts';
import { shipmentsOf, unitsIn } from '../shipments/lookups.ts';
import type { State } from '../state.ts';
import { createOrder, tooLate } from './commands.ts';
import { commitUnits, releaseUnits } from './commitments.ts';
import { checkCodes, checkLines, countUses, mergeLines } from './placing.ts';
import { isSplit, isUntouched, locationsOf, type Order, type OrderLine } from './records.ts';
import { basketOf, reprice } from './repricing.ts';
import { fitsOneLocation, sourcesFor } from './routing.ts';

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

/** Where added units come from. An order that is whole stays so if any one location could fill it. */
function sourcesOfAdded(state: State, order: Order, lines: Lines, added: Lines): string[] {
  // Its own location is short whenever this matters, so what the order holds there need not be counted.
  const maySplit = isSplit(order) || !fitsOneLocation(state, lines);
  return sourcesFor(state, added, locationsOf(order), maySplit);
}

/** A line with another quantity, and its stock moved. Units on back order are the first to be taken off. */
function resized(tx: Transaction, order: Order, line: OrderLine, more: number, sources: string[]): OrderLine {
  const freed = releaseUnits(tx, order, line, Math.max(0, -more - line.backordered), { reason: 'released' });
  const next = { ...freed, quantity: line.quantity + more, backordered: freed.backordered + more };
  return commitUnits(tx, order, next, Math.max(0, more), sources);
}

/** The order's line of a variant, or an empty one. */
function lineFor(state: State, order: Order, variantId: string): OrderLine {
  const names = { title: labelOf(state, variantId), sku: get(state, 'variants', variantId).sku };
  const empty = { variantId, quantity: 0, unitPrice: 0, discount: 0, ...names, shipped: 0, backordered: 0 };
  return order.lines.find((line) => line.variantId === variantId) ?? empty;
}

const { lines, codes, backorder } = createOrder.input.shape;

export const changeLines = defineCommand({
  name: 'orders.changeLines',
  description:
    "Replace the lines of an order of which nothing has shipped. Its stock, discounts, tax and balance follow, and it is split if no one location has it all. Items that it had keep their price, and new ones take today's. Nothing is charged or refunded.",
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
    const sources = backorder ? locationsOf(order) : sourcesOfAdded(tx.state, order, lines, added);
    const old = (variantId: string): OrderLine => lineFor(tx.state, order, variantId);
    const changed = new Map(
      changes.map(({ variantId, quantity }) => [variantId, resized(tx, order, old(variantId), quantity, sources)]),
    );
    const priced = reprice(tx.state, order, basket);
    const lineOf = (line: (typeof priced.lines)[number]): OrderLine => ({
      ...(changed.get(line.variantId) ?? old(line.variantId)),
      ...line,
    });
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
