import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { type Row, rows } from '../../engine/table.ts';
import { formatMoney, fromDecimal } from '../../values/money.ts';
import { humanize, line, requiredLine, wholeNumber } from '../../values/text.ts';
import { createCustomer } from '../customers/commands.ts';
import { customersWithEmail } from '../customers/lookups.ts';
import { addressInput } from '../customers/records.ts';
import { openLocations } from '../inventory/lookups.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { shipmentsOf } from '../shipments/lookups.ts';
import { ALL_KINDS, type State } from '../state.ts';
import { commitAvailable, refuseShortages, releaseStock, shortagesAt } from './commitments.ts';
import { checkBasket, countUses, mergeLines, nextOrderNumber, placeOrder } from './placing.ts';
import {
  backorderedIn,
  committedOn,
  isOpen,
  isSplit,
  isUntouched,
  MAX_CODES,
  MAX_LINE_QUANTITY,
  MAX_LINES,
  ORDER_LIFE_CYCLE,
  type Order,
} from './records.ts';
import { locationsByStock } from './routing.ts';

const id = z.string();
const note = newStaffNote;

export const wantedLines = z
  .array(z.strictObject({ variantId: id, quantity: wholeNumber(1, MAX_LINE_QUANTITY) }))
  .min(1, 'Give at least one item.')
  .max(MAX_LINES, `Give at most ${MAX_LINES} items.`);

const basket = {
  lines: wantedLines,
  codes: z.array(requiredLine(40)).max(MAX_CODES, `Give at most ${MAX_CODES} codes.`).optional(),
};

const backorder = z
  .boolean()
  .optional()
  .describe('Put what the location lacks on back order, instead of splitting the order or refusing it');

const firstLocation = (state: State): string => openLocations(state)[0]?.id ?? '';

export const tooLate = ({ status }: Order, what: string): Refusal =>
  new Refusal('CONFLICT', `This order is ${humanize(status).toLowerCase()}, so ${what}.`);

export const createOrder = defineCommand({
  name: 'orders.create',
  description:
    'Enter a pending order at current prices and promotions. It commits its stock, all or nothing. If no one location has it all, others give what its own lacks. Lines of one variant are merged.',
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders' },
  kind: 'orders',
  creates: true,
  input: z.strictObject({
    customerId: z.string('Choose a customer.').min(1, 'Choose a customer.'),
    ...basket,
    locationId: id.optional().describe('Where it ships from. By default, the first location'),
    shippingAddress: addressInput.optional().describe("By default, the customer's default address"),
    backorder,
    note: note.optional(),
  }),
  run(tx, { customerId, lines, codes, locationId = firstLocation(tx.state), ...terms }) {
    tx.checkExist('customers', 'customerId', [customerId]);
    tx.checkExist('locations', 'locationId', [locationId]);
    checkBasket(tx, { customerId, lines, codes });
    return placeOrder(tx, { customerId, lines, codes }, locationId, terms);
  },
  summarize: ({ customerId }, state) => `Entered order #${nextOrderNumber(state)} for ${labelOf(state, customerId)}`,
});

export const shopper = createCustomer.input.pick({ email: true, name: true }).extend({ shippingAddress: addressInput });

export const checkOut = defineCommand({
  name: 'orders.checkout',
  description:
    'Place an order as the shop does: for the customer with this email, who is added if new, from the first location that has it all, or else split over several.',
  permission: 'orders.write',
  route: { method: 'POST', path: '/checkouts' },
  kind: 'orders',
  creates: true,
  input: z.strictObject({
    ...shopper.shape,
    ...basket,
    expectedTotal: z
      .string()
      .regex(/^\d{1,15}\.\d\d$/, 'Give an amount with two decimals, such as "25.00".')
      .optional()
      .describe('The total that the shopper saw. Any other is refused'),
  }),
  run(tx, { email, name, shippingAddress, lines, codes, expectedTotal }) {
    const known = customersWithEmail(tx.state, email)[0]?.id;
    const customerId = known ?? (createCustomer.run(tx, { name, email, addresses: [shippingAddress] }) as string);
    checkBasket(tx, { customerId, lines, codes });
    const [locationId = ''] = locationsByStock(tx.state, mergeLines(lines));
    const placed = tx.get('orders', placeOrder(tx, { customerId, lines, codes }, locationId, { shippingAddress }));
    if (expectedTotal !== undefined && fromDecimal(expectedTotal) !== placed.total) {
      throw new Refusal(
        'CONFLICT',
        `The total is now ${formatMoney(placed.total)}. Check it, then place the order again.`,
      );
    }
    return placed.id;
  },
  summarize: ({ email }, state) => `Placed order #${nextOrderNumber(state)} in the shop for ${email}`,
});

export const confirmOrder = defineCommand({
  name: 'orders.confirm',
  description: 'Confirm a pending order, so that it can be shipped.',
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/confirm' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    checkTransition(ORDER_LIFE_CYCLE, 'order', tx.get('orders', id).status, 'confirmed');
    return tx.update('orders', id, { status: 'confirmed' }).id;
  },
  summarize: ({ id }, state) => `Confirmed order ${labelOf(state, id)}`,
});

export const cancelOrder = defineCommand({
  name: 'orders.cancel',
  description:
    'Cancel an order of which nothing has shipped. Its stock is released and its pending shipments are discarded. Nothing is refunded.',
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/cancel' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id, reason: line(200).optional() }),
  run(tx, { id, reason }) {
    const current = tx.get('orders', id);
    checkTransition(ORDER_LIFE_CYCLE, 'order', current.status, 'cancelled');
    for (const pending of shipmentsOf(tx.state, id)) tx.remove('shipments', pending.id);
    const released = releaseStock(tx, current, { reason: 'cancelled', note: reason });
    const lines = released.map((each) => ({ ...each, backordered: 0 }));
    return tx.update('orders', id, { status: 'cancelled', lines }).id;
  },
  summarize: ({ id, reason }, state) => `Cancelled order ${labelOf(state, id)}${reason ? ` (${reason})` : ''}`,
});

export const changeAddress = defineCommand({
  name: 'orders.changeAddress',
  description: "Change where an order goes, while nothing of it has shipped. The customer's own addresses stay.",
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/address' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id, shippingAddress: addressInput }),
  run(tx, { id, shippingAddress }) {
    const current = tx.get('orders', id);
    if (!isUntouched(current)) throw tooLate(current, 'its address can no longer change');
    return tx.update('orders', id, { shippingAddress }).id;
  },
  summarize: ({ id }, state) => `Changed the shipping address of order ${labelOf(state, id)}`,
});

export const updateOrder = defineCommand({
  name: 'orders.update',
  description: 'Add a staff note to an order.',
  permission: 'orders.write',
  route: { method: 'PATCH', path: '/orders/:id' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id, note }),
  run: (tx, { id, note }) => tx.update('orders', id, { note }).id,
  summarize: ({ id }, state) => `Added a note to order ${labelOf(state, id)}`,
});

export const moveOrder = defineCommand({
  name: 'orders.move',
  description:
    'Have the rest of an open order ship from another location, or all of a split one from one. Its committed stock moves, all or nothing.',
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/move' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id, locationId: id, backorder }),
  run(tx, { id, locationId, backorder }) {
    const current = tx.get('orders', id);
    tx.checkExist('locations', 'locationId', [locationId]);
    if (!isOpen(current)) throw tooLate(current, 'it has nothing left to ship');
    if (locationId === current.locationId && !isSplit(current))
      throw invalid({ locationId: 'The order already ships from there.' });
    const held = current.lines.map((each) => ({ variantId: each.variantId, quantity: committedOn(each) }));
    const lines = releaseStock(tx, current, { reason: 'released' });
    if (!backorder) refuseShortages(tx.state, shortagesAt(tx.state, held, locationId), locationId);
    tx.update('orders', id, { locationId, lines });
    return commitAvailable(tx, id).id;
  },
  summarize: ({ id, locationId }, state) => `Moved order ${labelOf(state, id)} to ${labelOf(state, locationId)}`,
});

export const fillBackOrder = defineCommand({
  name: 'orders.allocate',
  description: "Commit the stock that has become available at an order's location to its units on back order.",
  permission: 'orders.write',
  route: { method: 'POST', path: '/orders/:id/allocate' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const current = tx.get('orders', id);
    const owed = backorderedIn(current);
    if (owed === 0) throw new Refusal('CONFLICT', 'This order has nothing on back order.');
    if (backorderedIn(commitAvailable(tx, id)) === owed) {
      const place = labelOf(tx.state, current.locationId);
      throw new Refusal('INSUFFICIENT_STOCK', `${place} has none of the units on back order available yet.`);
    }
    return id;
  },
  summarize: ({ id }, state) => `Committed stock to the back order of ${labelOf(state, id)}`,
});

/** A record that is about this order, such as a shipment or a payment. */
function dependantOf(state: State, orderId: string): Row | undefined {
  return ALL_KINDS.filter((kind) => kind !== 'ledger' && kind !== 'history')
    .flatMap((kind) => rows<Row>(state[kind]))
    .find(
      (row) =>
        row.id !== orderId && Object.entries(row).some(([field, value]) => /Id$/.test(field) && value === orderId),
    );
}

export const deleteOrder = defineCommand({
  name: 'orders.delete',
  description:
    'Delete an order that you entered by mistake, while no shipment, payment or other record refers to it. Its stock and its uses of promotions are given back.',
  permission: 'orders.write',
  route: { method: 'DELETE', path: '/orders/:id' },
  kind: 'orders',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const current = tx.get('orders', id);
    if (current.placedBy !== tx.actor) {
      throw new Refusal('POLICY_REJECTED', 'You can delete only an order that you entered. Cancel it instead.');
    }
    const dependant = dependantOf(tx.state, id);
    if (dependant)
      throw new Refusal('CONFLICT', `${labelOf(tx.state, dependant.id)} refers to this order, so it must stay.`);
    if (isOpen(current))
      releaseStock(tx, current, { reason: 'cancelled', note: `Order #${current.number} was deleted` });
    countUses(tx, current.promotionIds, -1);
    tx.remove('orders', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted order ${labelOf(state, id)}`,
});
