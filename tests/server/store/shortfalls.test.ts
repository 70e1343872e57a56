import { expect, test } from 'vitest';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { inventory, searchLevels } from '../../../server/store/inventory/queries.ts';
import { faultsInBooks } from '../books.ts';
import { openStore } from '../small-store.ts';

// Of the 10 bowls on inv_3, 2 are committed to ord_1.

function countedAt(onHand) {
  const shop = openStore();
  shop.must('inventory.set', { id: 'inv_3', onHand, reason: 'count' });
  return shop;
}

const bowls = (quantity) => [{ variantId: 'var_3', quantity }];

test.each([
  ['inventory.adjust', { delta: -9, reason: 'lost' }],
  ['inventory.set', { onHand: 1, reason: 'correction' }],
  ['inventory.snapshot', { onHand: 1, countVersion: 1 }],
])('%s %j is taken, and shows the shortfall', (command, input) => {
  const { must, store } = openStore();
  must(command, { id: 'inv_3', ...input });
  expect(inventory.present(store.state, 'inv_3')).toMatchObject({
    onHand: 1,
    committed: 2,
    available: 0,
    shortfall: 1,
  });
  expect(searchLevels(store.state, { stock: 'short' })).toMatchObject([{ id: 'inv_3' }]);
  expect([...brokenInvariants(store.state), ...faultsInBooks(store.state)]).toEqual([]);
});

test('new stock makes up for a shortfall before any can be ordered', () => {
  const { must, codeOf } = countedAt(0);
  const orderAfter = (delta) => {
    must('inventory.adjust', { id: 'inv_3', delta, reason: 'received' });
    return codeOf('orders.create', { customerId: 'cus_1', lines: bowls(1) });
  };
  expect([1, 1, 1].map(orderAfter)).toEqual(['INSUFFICIENT_STOCK', 'INSUFFICIENT_STOCK', 'ok']);
});

test('only the sound units that are there can ship', () => {
  const { must, codeOf, row } = openStore();
  must('inventory.move', { id: 'inv_3', from: 'available', to: 'damaged', quantity: 1 });
  must('inventory.set', { id: 'inv_3', onHand: 2, reason: 'count' });
  must('orders.confirm', { id: 'ord_1' });
  expect(codeOf('shipments.create', { orderId: 'ord_1', lines: bowls(2) })).toBe('INSUFFICIENT_STOCK');
  const id = must('shipments.create', { orderId: 'ord_1', lines: bowls(1) });
  must('shipments.ship', { id, carrier: 'Parcelwing', trackingNumber: 'PW100200' });
  expect(row('inventory', 'inv_3')).toMatchObject({ onHand: 1, committed: 1, damaged: 1 });
});

test('a level stays while an order counts on it, and cancelling the order ends the shortfall', () => {
  const { must, codeOf, store } = countedAt(0);
  expect(codeOf('inventory.delete', { id: 'inv_3' })).toBe('CONFLICT');
  must('orders.cancel', { id: 'ord_1' });
  expect(searchLevels(store.state, { stock: 'short' })).toEqual([]);
});

test('opening stock below the waiting orders is taken, shows the shortfall, and ships no more than there is', () => {
  const { must, codeOf, store } = openStore();
  must('variants.update', { id: 'var_5', tracked: true });
  const id = must('inventory.create', { variantId: 'var_5', locationId: 'loc_1', onHand: 2 });
  expect(inventory.present(store.state, id)).toMatchObject({ onHand: 2, committed: 3, available: 0, shortfall: 1 });
  expect([...brokenInvariants(store.state), ...faultsInBooks(store.state)]).toEqual([]);
  expect(codeOf('shipments.create', { orderId: must('orders.confirm', { id: 'ord_1' }) })).toBe('INSUFFICIENT_STOCK');
});
