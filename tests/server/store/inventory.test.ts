import { expect, test } from 'vitest';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { ledgerOf } from '../../../server/store/inventory/lookups.ts';
import { ASSOCIATE, openStore } from '../small-store.ts';

test('with red at 0 and blue at 5, settling what is offered leaves red off and both quantities alone', () => {
  const { must, row } = openStore();
  must('variants.update', { id: 'var_1', offered: true });
  must('variants.update', { id: 'var_1', offered: false });
  expect(row('variants', 'var_1').offered).toBe(false);
  expect(['inv_1', 'inv_2'].map((id) => row('inventory', id))).toMatchObject([
    { onHand: 0, version: 1 },
    { onHand: 5, version: 1 },
  ]);
});

test.each([11, 12])('a snapshot at count version %i does not replace stock at count version 12', (countVersion) => {
  const { codeOf, row } = openStore();
  expect(codeOf('inventory.snapshot', { id: 'inv_2', onHand: 8, countVersion })).toBe('STALE_SNAPSHOT');
  expect(row('inventory', 'inv_2')).toMatchObject({ onHand: 5, countVersion: 12 });
});

test('a newer snapshot moves the count version even when it finds the same quantity', () => {
  const { must, row } = openStore();
  must('inventory.snapshot', { id: 'inv_2', onHand: 5, countVersion: 13 });
  expect(row('inventory', 'inv_2')).toMatchObject({ onHand: 5, countVersion: 13 });
});

test('event A twice and then event B take 5 to 4 and then 3, with A recorded once', () => {
  const { must, row, store } = openStore({ actor: ASSOCIATE });
  const after = (eventId) =>
    row('inventory', must('inventory.adjust', { id: 'inv_2', delta: -1, reason: 'sold', eventId })).onHand;
  expect(['A', 'A', 'a', 'B'].map(after)).toEqual([4, 4, 4, 3]);
  expect(ledgerOf(store.state, 'inv_2').slice(1)).toMatchObject([
    { eventId: 'A', reason: 'sold', actorId: ASSOCIATE, changes: { onHand: -1 } },
    { eventId: 'B' },
  ]);
});

test('one event id applies once at each level', () => {
  const { must, row } = openStore();
  for (const id of ['inv_1', 'inv_2']) must('inventory.adjust', { id, delta: 1, reason: 'received', eventId: 'A' });
  expect([row('inventory', 'inv_1').onHand, row('inventory', 'inv_2').onHand]).toEqual([1, 6]);
});

test.each([
  ['inventory.adjust', { delta: -9, reason: 'sold' }],
  ['inventory.adjust', { delta: -11, reason: 'lost' }],
  ['inventory.set', { onHand: 1, reason: 'sample' }],
  ['inventory.move', { from: 'available', to: 'damaged', quantity: 9 }],
  ['inventory.move', { from: 'damaged', to: 'available', quantity: 1 }],
])('%s %j cannot take units that are committed or not there', (command, input) => {
  expect(openStore().codeOf(command, { id: 'inv_3', ...input })).toBe('INSUFFICIENT_STOCK');
});

test('an untracked variant cannot be stocked, nor a tracked one twice in one place', () => {
  const { codeOf } = openStore();
  for (const variantId of ['var_5', 'var_2'])
    expect(codeOf('inventory.create', { variantId, locationId: 'loc_1' })).toBe('CONFLICT');
});

test('opening stock is committed to the orders that were placed while the variant was untracked', () => {
  const { must, row, store } = openStore();
  must('variants.update', { id: 'var_5', tracked: true });
  const place = { variantId: 'var_5', locationId: 'loc_1' };
  expect(row('inventory', must('inventory.create', { ...place, onHand: 10 }))).toMatchObject({
    onHand: 10,
    committed: 3,
  });
  expect(row('inventory', must('inventory.create', { ...place, locationId: 'loc_2' })).committed).toBe(0);
  expect(brokenInvariants(store.state)).toEqual([]);
});
