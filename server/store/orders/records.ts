import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { rowFields } from '../../engine/table.ts';
import { moneyTotal, sum } from '../../values/money.ts';
import { unique } from '../../values/text.ts';
import { address } from '../customers/records.ts';
import { staffNotes, staffNoteText } from '../office/staff-notes.ts';

export const ORDER_STATUSES = ['pending', 'confirmed', 'partly_shipped', 'shipped', 'delivered', 'cancelled'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const ORDER_LIFE_CYCLE: LifeCycle<OrderStatus> = {
  pending: ['confirmed', 'cancelled'],
  confirmed: ['partly_shipped', 'shipped', 'cancelled'],
  partly_shipped: ['shipped'],
  shipped: ['delivered'],
  delivered: [],
  cancelled: [],
};

export const FULFILMENT_STATUSES = ['unfulfilled', 'partly_fulfilled', 'fulfilled', 'not_required'] as const;
export type FulfilmentStatus = (typeof FULFILMENT_STATUSES)[number];

export const MAX_LINES = 50;
export const MAX_LINE_QUANTITY = 10_000;
export const MAX_CODES = 5;

export const pricedLine = z.object({
  variantId: z.string(),
  quantity: z.int(),
  unitPrice: moneyTotal,
  discount: moneyTotal,
});

export const orderTotals = {
  subtotal: moneyTotal,
  discount: moneyTotal,
  shipping: moneyTotal,
  tax: moneyTotal,
  total: moneyTotal,
};

const commitment = z.object({ locationId: z.string(), quantity: z.int() });
export type Commitment = Readonly<z.output<typeof commitment>>;

const orderLine = pricedLine.extend({
  title: z.string(),
  sku: z.string(),
  shipped: z.int(),
  backordered: z.int().describe('Units that are owed but have no stock committed to them yet'),
  elsewhere: z
    .array(commitment)
    .optional()
    .describe("Unshipped units that are committed at other locations than the order's. Missing if there are none"),
});
export type OrderLine = Readonly<z.output<typeof orderLine>>;

export const order = z.object({
  ...rowFields,
  number: z.int(),
  customerId: z.string(),
  status: z.enum(ORDER_STATUSES),
  locationId: z.string().describe("Where it ships from, but for its lines' units `elsewhere`"),
  shippingAddress: address,
  lines: z.array(orderLine).describe('One for each variant'),
  ...orderTotals,
  overpaid: moneyTotal
    .optional()
    .describe('How far edits took its total below its payments, refunded or not. Missing until one does'),
  promotionIds: z.array(z.string()),
  note: staffNoteText,
  staffNotes,
  placedBy: z.string(),
  shippedAt: z.string().nullable().describe('When its first shipment left'),
  deliveredAt: z.string().nullable().describe('When its last shipment arrived'),
});
/** An order's record. */
export type Order = Readonly<z.output<typeof order>>;

export const unshippedOn = (line: OrderLine): number => line.quantity - line.shipped;

/** What a line of an open order holds of the stock, over all locations. */
export const committedOn = (line: OrderLine): number => unshippedOn(line) - line.backordered;

/** Where those units are, with the order's own location first. */
export function commitmentsOn({ locationId }: Order, line: OrderLine): Commitment[] {
  const { elsewhere = [] } = line;
  const quantity = committedOn(line) - sum(elsewhere.map((each) => each.quantity));
  return quantity === 0 ? elsewhere : [{ locationId, quantity }, ...elsewhere];
}

export const committedAt = (order: Order, line: OrderLine, locationId: string): number =>
  commitmentsOn(order, line).find((each) => each.locationId === locationId)?.quantity ?? 0;

export const isSplit = ({ lines }: Order): boolean => lines.some((line) => line.elsewhere);

/** Its own location, and then the others at which it holds stock. */
export const locationsOf = ({ locationId, lines }: Order): string[] =>
  unique([locationId, ...lines.flatMap(({ elsewhere = [] }) => elsewhere.map((each) => each.locationId))]);

/** Whether it still has units to ship. */
export const isOpen = ({ status }: Order): boolean =>
  status === 'pending' || status === 'confirmed' || status === 'partly_shipped';

/** Whether it can still be changed or cancelled, as nothing has shipped. */
export const isUntouched = (order: Order): boolean => isOpen(order) && !order.shippedAt;

export const backorderedIn = ({ lines }: Order): number => sum(lines.map((line) => line.backordered));

export function fulfilmentStatusOf({ status, lines }: Order): FulfilmentStatus {
  if (status === 'cancelled') return 'not_required';
  if (lines.every((line) => unshippedOn(line) === 0)) return 'fulfilled';
  return lines.some((line) => line.shipped > 0) ? 'partly_fulfilled' : 'unfulfilled';
}
