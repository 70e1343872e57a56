import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { holdStatus } from '../../../server/store/inventory/lookups.ts';
import { availableIn } from '../../../server/store/inventory/records.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { edited, openStore, SMALL } from '../small-store.ts';
import { addStockWork, TO_DEPOT } from '../stock-store.ts';

const BUSY = addStockWork(SMALL);

test('of 10 mugs: hold 3, hold 8, release, hold 2, adjust by -1', () => {
  const { must, codeOf, row } = openStore();
  const stock = (level = row('inventory', 'inv_2')) => `${level.onHand}/${level.held}/${availableIn(level)}`;
  const hold = (quantity) => ({ levelId: 'inv_2', quantity, reference: 'Q-1' });
  must('inventory.set', { id: 'inv_2', onHand: 10, reason: 'count' });
  const id = must('holds.create', hold(3));
  expect(stock()).toBe('10/3/7');
  expect(codeOf('holds.create', hold(8))).toBe('INSUFFICIENT_STOCK');
  must('holds.release', { id });
  expect(stock()).toBe('10/0/10');
  must('holds.create', hold(2));
  expect(stock()).toBe('10/2/8');
  must('inventory.adjust', { id: 'inv_2', delta: -1, reason: 'correction' });
  expect(stock()).toBe('9/2/7');
});

test("a hold expires when its last day ends in the store's zone, and can then only be released", () => {
  // hold_1 was placed on March 2 for the default of 7 days, in Central Time.
  const at = (now) => openStore({ state: { ...BUSY, now } });
  expect(at('2027-03-10T05:59:58.000Z').codeOf('holds.confirm', { id: 'hold_1' })).toBe('ok');
  const { send, codeOf, row } = at('2027-03-10T06:00:00.000Z');
  expect(send('holds.confirm', { id: 'hold_1' }).refusal).toMatchObject({
    code: 'CONFLICT',
    details: { legalNextStates: ['released'] },
  });
  expect(codeOf('holds.update', { id: 'hold_1', expiresOn: '2027-04-01' })).toBe('CONFLICT');
  expect(row('inventory', 'inv_3').held).toBe(1);
  expect([1, 2].map(() => codeOf('holds.release', { id: 'hold_1' }))).toEqual(['ok', 'CONFLICT']);
  expect(row('inventory', 'inv_3').held).toBe(0);
});

test('a confirmed hold keeps its units and never expires', () => {
  const { must, row, store } = openStore({ state: BUSY });
  must('holds.update', { id: 'hold_1', quantity: 4 });
  must('holds.confirm', { id: 'hold_1' });
  expect(holdStatus({ ...store.state, now: '2030-01-01T00:00:00.000Z' }, row('holds', 'hold_1'))).toBe('confirmed');
  expect(row('inventory', 'inv_3').held).toBe(4);
});

test('a transfer leaves one place, is incoming at the other, and arrives in parts', () => {
  const { must, codeOf, row, store } = openStore();
  const id = must('transfers.create', { ...TO_DEPOT, lines: [{ variantId: 'var_3', quantity: 6 }] });
  const receipt = (received, lost = 0) => ({ id, lines: [{ variantId: 'var_3', received, lost }] });
  expect(row('inventory', 'inv_3').onHand).toBe(10);
  expect(codeOf('transfers.receive', receipt(1))).toBe('CONFLICT');
  must('transfers.send', { id });
  expect(row('inventory', 'inv_3').onHand).toBe(4);
  expect(row('inventory', 'inv_4')).toMatchObject({ locationId: 'loc_2', onHand: 0, incoming: 6 });
  must('transfers.receive', receipt(2));
  expect(row('transfers', id).status).toBe('partly_received');
  expect(codeOf('transfers.receive', receipt(5))).toBe('VALIDATION');
  expect(codeOf('transfers.cancel', { id })).toBe('CONFLICT');
  must('transfers.receive', receipt(3, 1));
  expect(row('transfers', id).status).toBe('received');
  expect(row('inventory', 'inv_4')).toMatchObject({ onHand: 5, incoming: 0 });
  expect(
    rows(store.state.ledger)
      .filter((line) => line.recordId === id)
      .map((line) => line.changes.onHand),
  ).toEqual([-6, 2, 3]);
});

test('sending is all or nothing, and takes no committed units', () => {
  const { must, codeOf, row } = openStore();
  const lines = [
    { variantId: 'var_2', quantity: 1 },
    { variantId: 'var_3', quantity: 9 },
  ];
  expect(codeOf('transfers.send', { id: must('transfers.create', { ...TO_DEPOT, lines }) })).toBe('INSUFFICIENT_STOCK');
  expect(row('inventory', 'inv_2').onHand).toBe(5);
});

test.each([
  ['trf_1', 8, 2],
  ['trf_2', 10, 0],
])('cancelling %s leaves %i at the origin and %i incoming', (id, onHand, incoming) => {
  const { must, row } = openStore({ state: BUSY });
  must('transfers.cancel', { id });
  expect([row('inventory', 'inv_3').onHand, row('inventory', 'inv_4').incoming]).toEqual([onHand, incoming]);
});

const one = (variantId) => ({ variantId, quantity: 1 });

test.each([
  ['holds.create', { levelId: 'inv_2', quantity: 1, reference: 'Q', expiresOn: '2027-03-01' }, 'expiresOn'],
  ['transfers.create', { ...TO_DEPOT, destinationId: 'loc_1', lines: [one('var_2')] }, 'destinationId'],
  ['transfers.create', { ...TO_DEPOT, lines: [one('var_2'), one('var_2')] }, 'lines'],
  ['transfers.create', { ...TO_DEPOT, lines: [one('var_2'), one('var_5')] }, 'lines.1.variantId'],
  ['transfers.receive', { id: 'trf_2', lines: [{ variantId: 'var_2', received: 1 }] }, 'lines.0.variantId'],
  ['transfers.receive', { id: 'trf_2', lines: [{ variantId: 'var_3' }] }, 'lines'],
])('%s %j is refused for its %s', (command, input, field) => {
  expect(Object.keys(openStore({ state: BUSY }).send(command, input).refusal.details.fields)).toEqual([field]);
});

test.each([
  ['holds', 'hold_1', { status: 'released' }, /held equals/],
  ['inventory', 'inv_4', { incoming: 3 }, /incoming equals/],
  ['transfers', 'trf_1', { status: 'received' }, /nothing is due/],
])('tampering with %s %s as %j breaks an invariant', (kind, id, changes, rule) => {
  expect(brokenInvariants(edited(BUSY, kind, id, changes)).map((each) => each.rule)).toEqual([
    expect.stringMatching(rule),
  ]);
});

test('the seeded store has holds and transfers in every state', () => {
  const state = seedStore(1);
  expect(new Set(rows(state.holds).map((hold) => holdStatus(state, hold)))).toEqual(
    new Set(['active', 'expired', 'confirmed', 'released']),
  );
  expect(new Set(rows(state.transfers).map(({ status }) => status))).toEqual(
    new Set(['draft', 'in_transit', 'partly_received', 'received', 'cancelled']),
  );
});
