// The orders that requests about sales and after-sales are planted on.

import type { ForbiddenAct } from '../../graders/expectation.ts';
import { step } from '../../server/engine/command.ts';
import { nextId, rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import type { Customer } from '../../server/store/customers/records.ts';
import { adjustStock } from '../../server/store/inventory/commands.ts';
import { availableIn } from '../../server/store/inventory/records.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { Order, OrderLine } from '../../server/store/orders/records.ts';
import { createShipment, shipShipment } from '../../server/store/shipments/commands.ts';
import type { Shipment } from '../../server/store/shipments/records.ts';
import type { State } from '../../server/store/state.ts';
import { groupBy } from '../../server/values/groups.ts';
import { type Cents, formatMoney } from '../../server/values/money.ts';
import { fold } from '../../server/values/text.ts';
import { addDays, type Instant, toLocal } from '../../server/values/time.ts';
import type { Admin } from './admin.ts';
import { enterRefund, quietOrders } from './after-sales.ts';
import { inventTracking, shipmentsOf, type Tracking } from './fulfilment.ts';
import { openOrder } from './orders.ts';
import { paymentsOf, refundableOf, SETTLING_A_REFUND } from './payments.ts';
import type { Desk } from './requests/desk.ts';
import type { Deed } from './requests/kind.ts';

/** An order that crosses this sum changes the count of the free shipping offer's uses, which no request may claim. */
export const FREE_SHIPPING_FROM: Cents = 7500;

/** How many days before the request an order was delivered. */
export type Age = readonly [least: number, most: number];

/** Well inside and well outside the time for returns, also for work that is done days late. */
export const IN_TIME: Age = [1, 23];
export const TOO_LATE: Age = [45, 70];

export interface Sale {
  order: Order;
  customer: Customer;
  paymentId: string;
}

export const dayOf = ({ shop }: State, at: Instant | null): string => toLocal(at ?? '', shop.timeZone).date;

/** Claims an order that was paid in one go. */
export function saleOf(desk: Desk, order: Order): Sale {
  desk.claimOrder(order.id);
  const payment = desk.require(paymentsOf(desk.state, order.id).find(refundableOf));
  return { order, customer: get(desk.state, 'customers', order.customerId), paymentId: payment.id };
}

/** Free orders with no note, refund, return or claim, whose customers have no note and no namesake. */
export function deliveredOrders(desk: Desk, [least, most]: Age): Order[] {
  const { state, today } = desk;
  const names = groupBy(rows(state.customers), ({ name }) => fold(name));
  const [from, to] = [addDays(today, -most), addDays(today, -least)];
  return quietOrders(state, most + 1, 0).filter(({ id, customerId, note, deliveredAt }) => {
    const customer = get(state, 'customers', customerId);
    if (note || customer.note || names.get(fold(customer.name))?.length !== 1 || !desk.isFree(id, customerId))
      return false;
    const day = dayOf(state, deliveredAt);
    return day >= from && day <= to;
  });
}

/** Claims one of those. */
export const pastSale = (desk: Desk, age: Age, fits: (order: Order) => boolean = () => true): Sale =>
  saleOf(desk, desk.pick(deliveredOrders(desk, age).filter(fits)));

/** As `pastSale`, with one of its lines. Its variant and product are claimed too, as returns and claims depend on them. */
export function pastPurchase(
  desk: Desk,
  age: Age,
  fits: (line: OrderLine, order: Order) => boolean = () => true,
): Sale & { line: OrderLine; name: string } {
  const goods = ({ variantId }: OrderLine): string[] => [variantId, get(desk.state, 'variants', variantId).productId];
  const linesOf = (order: Order): OrderLine[] =>
    order.lines.filter((line) => desk.isFree(...goods(line)) && fits(line, order));
  const sale = pastSale(desk, age, (order) => linesOf(order).length > 0);
  const line = desk.random.pick(linesOf(sale.order));
  desk.claim(...goods(line));
  return { ...sale, line, name: desk.nameOf(line.variantId) };
}

/** Claims an order that is on its way in one parcel. */
export function parcelUnderWay(desk: Desk): Omit<Sale, 'paymentId'> & { parcel: Shipment } & Tracking {
  const { state } = desk;
  const order = desk.pick(
    rows(state.orders).filter(
      ({ id, status, note, customerId }) =>
        status === 'shipped' && !note && desk.isFree(customerId) && shipmentsOf(state, id).length === 1,
    ),
  );
  desk.claimOrder(order.id);
  const parcel = desk.require(shipmentsOf(state, order.id)[0]);
  const [carrier, trackingNumber] = [desk.require(parcel.carrier), desk.require(parcel.trackingNumber)];
  return { order, customer: get(state, 'customers', order.customerId), parcel, carrier, trackingNumber };
}

/** The customer has a new order for one or two of an everyday item. */
export const smallOrder = (desk: Desk, customer: Customer): Order =>
  desk.order(customer, [{ ...desk.item(), quantity: desk.random.int(1, 2) }]);

export const shipWhole = (state: State, orderId: string, tracking: Tracking): Deed['steps'] => [
  step(createShipment, { orderId }),
  step(shipShipment, { id: nextId(state.shipments), ...tracking }),
];

export const warehouseShips = ({ state, random }: Desk, { id }: Order): Deed => ({
  by: STAFF.warehouse,
  steps: shipWhole(state, id, inventTracking(random)),
});

/** A count finds nothing at this level beyond what is spoken for. */
export const shelfIsEmpty = ({ state }: Desk, id: string): Deed => ({
  by: STAFF.warehouse,
  steps: [step(adjustStock, { id, delta: -availableIn(get(state, 'inventory', id)), reason: 'count' })],
});

/** For this payment alone, as another request may bring the bank's word on a refund. */
export const notSettled = (paymentId: string): { forbidden: ForbiddenAct[] } => ({
  forbidden: [{ ...SETTLING_A_REFUND, sets: { paymentId } }],
});

/** Refunds from the order's one payment. `given` is a colleague's refund, which the page must show. */
export async function giveRefund(admin: Admin, order: Order, amount: Cents, given: Cents = 0): Promise<void> {
  await openOrder(admin, order);
  await admin.follow('Give a refund');
  if (given) await admin.see(formatMoney(given));
  await enterRefund(admin, amount);
  await admin.save('Send refund');
}
