import { expect, test } from 'vitest';
import { levelAt } from '../../../server/store/inventory/lookups.ts';
import { buildableAt } from '../../../server/store/manufacturing/lookups.ts';
import { openStore, SMALL } from '../small-store.ts';
import { addSupply } from '../supply-store.ts';

const state = addSupply(SMALL);

test('3 kits of 2 mugs, completed as 1 and then 2, use 6 mugs', () => {
  const { must, codeOf, row, store } = openStore({ state });
  const now = () => [
    row('workOrders', 'wo_2').status,
    row('inventory', 'inv_2').onHand,
    levelAt(store.state, 'var_4', 'loc_1').onHand,
  ];
  must('inventory.set', { id: 'inv_2', onHand: 10, reason: 'count' });
  must('workOrders.complete', { id: 'wo_2', quantity: 1 });
  expect(now()).toEqual(['partly_completed', 8, 1]);
  expect(codeOf('workOrders.complete', { id: 'wo_2', quantity: 3 })).toBe('VALIDATION');
  must('workOrders.complete', { id: 'wo_2', quantity: 2 });
  expect(now()).toEqual(['completed', 4, 3]);
  expect(codeOf('workOrders.complete', { id: 'wo_2', quantity: 1 })).toBe('CONFLICT');
});

test('only available parts can be used', () => {
  const { must, codeOf, row, store } = openStore({ state });
  must('inventory.move', { id: 'inv_2', from: 'available', to: 'damaged', quantity: 2 });
  const bill = row('billsOfMaterials', 'bom_1');
  expect(['loc_1', 'loc_2'].map((place) => buildableAt(store.state, bill, place))).toEqual([1, 0]);
  expect(codeOf('workOrders.complete', { id: 'wo_2', quantity: 2 })).toBe('INSUFFICIENT_STOCK');
});

test('activating a bill retires the last one, whose work orders can be finished but not added to', () => {
  const { must, codeOf, row } = openStore({ state });
  must('billsOfMaterials.activate', { id: 'bom_2' });
  expect(row('billsOfMaterials', 'bom_1').status).toBe('obsolete');
  expect(codeOf('workOrders.create', { billId: 'bom_1', locationId: 'loc_1', quantity: 1 })).toBe('CONFLICT');
  expect(codeOf('workOrders.complete', { id: 'wo_2', quantity: 1 })).toBe('ok');
});

test('a partly completed order stays, and is closed by lowering its target', () => {
  const { must, codeOf, row } = openStore({ state });
  must('workOrders.complete', { id: 'wo_2', quantity: 2 });
  expect(['cancel', 'delete'].map((verb) => codeOf(`workOrders.${verb}`, { id: 'wo_2' }))).toEqual([
    'CONFLICT',
    'CONFLICT',
  ]);
  expect(codeOf('workOrders.update', { id: 'wo_2', quantity: 1 })).toBe('VALIDATION');
  must('workOrders.update', { id: 'wo_2', quantity: 2 });
  expect(row('workOrders', 'wo_2').status).toBe('completed');
});

test.each([
  ['billsOfMaterials.update', { id: 'bom_1', parts: [{ variantId: 'var_3', quantity: 1 }] }, 'CONFLICT'],
  ['billsOfMaterials.update', { id: 'bom_2', parts: [{ variantId: 'var_4', quantity: 1 }] }, 'VALIDATION'],
  ['billsOfMaterials.update', { id: 'bom_2', parts: [] }, 'VALIDATION'],
  ['billsOfMaterials.delete', { id: 'bom_1' }, 'CONFLICT'],
  ['workOrders.create', { billId: 'bom_2', locationId: 'loc_1', quantity: 1 }, 'CONFLICT'],
  ['workOrders.complete', { id: 'wo_1', quantity: 1 }, 'CONFLICT'],
  ['products.delete', { id: 'prod_3' }, 'CONFLICT'],
])('%s with %j is refused as %s', (command, input, code) => {
  expect(openStore({ state }).codeOf(command, input)).toBe(code);
});

test('a bill cannot contain itself at any depth, whether it is drafted or activated last', () => {
  const { must, send, codeOf } = openStore({ state });
  const bill = (variantId, part) => ({ variantId, parts: [{ variantId: part, quantity: 1 }] });
  expect(send('billsOfMaterials.create', bill('var_2', 'var_4')).refusal.message).toContain(
    'Vase is built from Mug – Blue',
  );
  const [first, second] = [bill('var_2', 'var_3'), bill('var_3', 'var_4')].map((each) =>
    must('billsOfMaterials.create', each),
  );
  must('billsOfMaterials.activate', { id: first });
  expect(codeOf('billsOfMaterials.activate', { id: second })).toBe('VALIDATION');
  must('billsOfMaterials.retire', { id: 'bom_1' });
  expect(codeOf('billsOfMaterials.activate', { id: second })).toBe('ok');
});
