import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { leftAt } from '../../../server/store/inventory/closing.ts';
import { searchOrders } from '../../../server/store/orders/queries.ts';
import { faultsInBooks } from '../books.ts';
import { edited, openStore } from '../small-store.ts';
import { HOME } from '../stock-store.ts';

const PARCEL = { carrier: 'Parcelwing', trackingNumber: 'PW123456' };
const SHOPPER = { email: 'zoe@mail.example', name: 'Zoë', shippingAddress: HOME };
const mugs = (quantity) => [{ variantId: 'var_2', quantity }];
const bowls = (quantity) => [{ variantId: 'var_3', quantity }];

/** Blue mugs lie as 3 in the warehouse and 2 at the depot. Bowls are in the warehouse alone. */
function openShop() {
  const shop = openStore();
  const { must, store } = shop;
  must('inventory.set', { id: 'inv_2', onHand: 3, reason: 'correction' });
  must('inventory.create', { variantId: 'var_2', locationId: 'loc_2', onHand: 2 });
  const order = (lines, more) => must('orders.create', { customerId: 'cus_1', lines, ...more });
  return {
    ...shop,
    order,
    confirmed: (lines) => must('orders.confirm', { id: order(lines) }),
    ship: (orderId, more) => must('shipments.ship', { id: must('shipments.create', { orderId, ...more }), ...PARCEL }),
    /** The mugs on hand and committed at each location, from a store whose books add up. */
    stock() {
      expect([...brokenInvariants(store.state), ...faultsInBooks(store.state)]).toEqual([]);
      const levels = rows(store.state.inventory).filter(({ variantId }) => variantId === 'var_2');
      return levels.map(({ onHand, committed }) => `${onHand}/${committed}`).join(' ');
    },
  };
}

test.each([
  ['orders.create', { customerId: 'cus_1' }],
  ['orders.checkout', SHOPPER],
])('%s takes 5 units that lie as 3 and 2, and refuses 6', (command, buyer) => {
  const { must, send, row, stock, store } = openShop();
  expect(send(command, { ...buyer, lines: mugs(6) }).refusal.message).toBe(
    'Not enough stock at all locations together. Mug – Blue: 6 needed, 5 available.',
  );
  const id = must(command, { ...buyer, lines: mugs(5) });
  expect(row('orders', id)).toMatchObject({
    locationId: 'loc_1',
    lines: [{ quantity: 5, backordered: 0, elsewhere: [{ locationId: 'loc_2', quantity: 2 }] }],
  });
  expect(stock()).toBe('3/3 2/2');
  expect(searchOrders(store.state, { locationId: 'loc_2' })).toMatchObject([{ id }]);
  expect(leftAt(store.state, 'loc_2').work).toMatchObject([{ id }]);
});

test('an order that one location can fill is never split, nor is one that may wait', () => {
  const { must, order, codeOf, row, stock } = openShop();
  const waiting = order(mugs(5), { backorder: true });
  expect(stock()).toBe('3/3 2/0');
  must('orders.cancel', { id: waiting });
  must('inventory.set', { id: 'inv_4', onHand: 5, reason: 'correction' });
  expect(codeOf('orders.create', { customerId: 'cus_1', lines: mugs(5) })).toBe('INSUFFICIENT_STOCK');
  expect(codeOf('orders.changeLines', { id: order(mugs(1)), lines: mugs(5) })).toBe('INSUFFICIENT_STOCK');
  const placed = row('orders', must('orders.checkout', { ...SHOPPER, lines: mugs(5) }));
  expect([placed.locationId, 'elsewhere' in placed.lines[0], stock()]).toEqual(['loc_2', false, '3/1 5/5']);
});

test('the rest comes from as few locations as have it', () => {
  const { must, order, stock } = openShop();
  must('locations.create', { name: 'Annex', code: 'A' });
  must('inventory.create', { variantId: 'var_2', locationId: 'loc_3', onHand: 4 });
  order(mugs(7));
  expect(stock()).toBe('3/3 2/0 4/4');
});

test('each location packs its share, and a return comes back to one', () => {
  const { must, confirmed, row, stock } = openShop();
  const orderId = confirmed([...mugs(5), ...bowls(1)]);
  const parcels = [1, 2].map(() => must('shipments.create', { orderId }));
  expect(parcels.map((id) => row('shipments', id))).toMatchObject([
    { locationId: 'loc_1', lines: [...mugs(3), ...bowls(1)] },
    { locationId: 'loc_2', lines: mugs(2) },
  ]);
  must('shipments.ship', { id: parcels[1], ...PARCEL });
  expect([stock(), row('orders', orderId).status]).toEqual(['3/3 0/0', 'partly_shipped']);
  must('shipments.ship', { id: parcels[0], ...PARCEL });
  for (const id of parcels) must('shipments.deliver', { id });
  expect([stock(), row('orders', orderId).status]).toEqual(['0/0 0/0', 'delivered']);
  const returned = must('returns.create', { orderId, lines: mugs(5), reason: 'other' });
  expect(row('returns', returned).locationId).toBe('loc_1');
});

test("a location that sends more than its share frees the other's", () => {
  const { must, confirmed, codeOf, ship, stock } = openShop();
  const orderId = confirmed(mugs(5));
  expect(codeOf('shipments.create', { orderId, lines: mugs(4) })).toBe('INSUFFICIENT_STOCK');
  must('inventory.adjust', { id: 'inv_2', delta: 1, reason: 'received' });
  ship(orderId, { lines: mugs(4) });
  expect(stock()).toBe('0/0 2/1');
  ship(orderId, { lines: mugs(1) });
  expect(stock()).toBe('0/0 1/0');
});

test.each(['orders.cancel', 'orders.delete'])('%s releases the stock at every location', (command) => {
  const { must, order, stock } = openShop();
  must(command, { id: order(mugs(5)) });
  expect(stock()).toBe('3/0 2/0');
});

test('editing splits an order, and takes units off the other location first', () => {
  const { must, order, codeOf, row, stock } = openShop();
  const id = order(mugs(2));
  const after = (lines, more) => must('orders.changeLines', { id, lines, ...more }) && stock();
  expect(after(mugs(4))).toBe('3/3 2/1');
  expect(after([...mugs(4), ...bowls(1)])).toBe('3/3 2/1');
  expect(codeOf('orders.changeLines', { id, lines: mugs(6) })).toBe('INSUFFICIENT_STOCK');
  expect([after(mugs(7), { backorder: true }), row('orders', id).lines[0].backordered]).toEqual(['3/3 2/2', 2]);
  expect(after(mugs(4))).toBe('3/3 2/1');
  expect(after(mugs(2))).toBe('3/2 2/0');
  expect(row('orders', id).lines[0]).not.toHaveProperty('elsewhere');
});

test.each([
  ['loc_1', 'inv_2', '5/5 2/0'],
  ['loc_2', 'inv_4', '3/0 5/5'],
])('moving to %s gathers a split order, and counts what it already holds there', (locationId, level, expected) => {
  const { must, order, codeOf, stock } = openShop();
  const id = order(mugs(5));
  expect(codeOf('orders.move', { id, locationId })).toBe('INSUFFICIENT_STOCK');
  must('inventory.set', { id: level, onHand: 5, reason: 'correction' });
  must('orders.move', { id, locationId });
  expect(stock()).toBe(expected);
});

test('the invariants notice a line that commits more elsewhere than it owes', () => {
  const { order, row, store } = openShop();
  const id = order(mugs(5));
  const lines = [{ ...row('orders', id).lines[0], elsewhere: [{ locationId: 'loc_2', quantity: 6 }] }];
  expect(JSON.stringify(brokenInvariants(edited(store.state, 'orders', id, { lines })))).toContain(
    'committed elsewhere',
  );
});
