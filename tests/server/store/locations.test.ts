import { expect, test } from 'vitest';
import { Transaction } from '../../../server/engine/transaction.ts';
import { ASSOCIATE, MARKETING, OWNER, openStore, QUALITY, SMALL, WAREHOUSE } from '../small-store.ts';
import { addStockWork, TO_DEPOT } from '../stock-store.ts';
import { addSupply } from '../supply-store.ts';

const DEPOT = { id: 'loc_2' };
const lines = [{ variantId: 'var_3', quantity: 1 }];
const SUPPLIED = addSupply(SMALL);

// biome-ignore format: a table
const WORK = [
  ['inventory.create', { variantId: 'var_3', locationId: 'loc_2', onHand: 1 }],
  ['transfers.create', { ...TO_DEPOT, lines }],
  ['orders.move', { id: 'ord_1', locationId: 'loc_2', backorder: true }],
  ['purchaseOrders.create', { supplierId: 'sup_1', locationId: 'loc_2', lines: [{ ...lines[0], unitCost: '1.00' }] }],
  ['workOrders.create', { billId: SUPPLIED.workOrders.chunks[0][0].billId, locationId: 'loc_2', quantity: 1 }],
];

test.each(WORK)('a closed location refuses %s, which keeps an open one from closing', (command, input) => {
  const { must, codeOf } = openStore({ state: SUPPLIED });
  must('locations.close', DEPOT);
  expect(codeOf(command, input)).toBe('CONFLICT');
  must('locations.reopen', DEPOT);
  must(command, input);
  expect(codeOf('locations.close', DEPOT)).toBe('CONFLICT');
});

test('a location may close behind a transfer that has left it, which can then be received but not cancelled', () => {
  const { must, codeOf, row } = openStore({ state: addStockWork(SMALL) });
  must('transfers.cancel', { id: 'trf_1' });
  expect(codeOf('locations.close', DEPOT)).toBe('CONFLICT');
  must('transfers.receive', { id: 'trf_2', lines: [{ variantId: 'var_3', received: 2 }] });
  const back = { originId: 'loc_2', destinationId: 'loc_1', lines: [{ variantId: 'var_3', quantity: 2 }] };
  const id = must('transfers.create', back);
  must('transfers.send', { id });
  must('locations.close', DEPOT);
  expect(codeOf('transfers.cancel', { id })).toBe('CONFLICT');
  must('transfers.receive', { id, lines: [{ variantId: 'var_3', received: 2 }] });
  expect(row('inventory', 'inv_3').onHand).toBe(10);
});

test('orders pass over a closed first location, and the last open one cannot close', () => {
  const tx = new Transaction(SMALL, OWNER);
  tx.remove('orders', 'ord_1');
  for (const id of ['inv_1', 'inv_2', 'inv_3']) tx.remove('inventory', id);
  const { must, codeOf, row } = openStore({ state: tx.state });
  must('locations.close', { id: 'loc_1' });
  expect(codeOf('locations.close', DEPOT)).toBe('CONFLICT');
  const id = must('orders.create', { customerId: 'cus_1', lines: [{ variantId: 'var_5', quantity: 1 }] });
  expect(row('orders', id).locationId).toBe('loc_2');
});

test('those who run the stock may add a location, and others may not', () => {
  const codes = [OWNER, ASSOCIATE, WAREHOUSE, QUALITY, MARKETING].map((actor) =>
    openStore({ actor }).codeOf('locations.create', { name: 'Annex', code: 'A' }),
  );
  expect(codes).toEqual(['ok', 'ok', 'ok', 'FORBIDDEN', 'FORBIDDEN']);
});

test("a location may keep its own name, but take neither another's name nor its code", () => {
  const { codeOf } = openStore();
  expect(codeOf('locations.update', { ...DEPOT, name: 'DEPOT', code: 'D' })).toBe('ok');
  expect(codeOf('locations.update', { ...DEPOT, name: 'warehouse' })).toBe('VALIDATION');
  expect(codeOf('locations.create', { name: 'Annex', code: 'depot' })).toBe('VALIDATION');
});
