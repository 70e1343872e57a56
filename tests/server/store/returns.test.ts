import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { Transaction } from '../../../server/engine/transaction.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { resourceFor } from '../../../server/store/registry.ts';
import { RETURN_STATUSES } from '../../../server/store/returns/records.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { addAfterSales } from '../after-sales-store.ts';
import { edited, OWNER, openStore, SMALL } from '../small-store.ts';

const DELIVERED = addAfterSales(SMALL, { withCases: false });

const request = (units, more = {}) => ({
  orderId: 'ord_2',
  lines: Object.entries(units).map(([variantId, quantity]) => ({ variantId, quantity })),
  reason: 'changed_mind',
  ...more,
});

function received(units, more) {
  const shop = openStore({ state: DELIVERED });
  const id = shop.must('returns.create', request(units, more));
  for (const verb of ['approve', 'ship', 'receive']) shop.must(`returns.${verb}`, { id });
  return shop;
}

const bowls = (disposition, quantity) => ({ variantId: 'var_3', disposition, quantity });

test('only shipped units come back, and each only once unless its return is rejected or cancelled', () => {
  const { must, codeOf } = openStore({ state: DELIVERED });
  const refused = [
    request({ var_3: 1 }, { orderId: 'ord_1' }),
    request({ var_3: 6 }),
    request({ var_2: 1 }),
    request({}),
  ];
  const twice = { ...request({}), lines: Array(2).fill({ variantId: 'var_3', quantity: 3 }) };
  expect([...refused, twice].map((each) => codeOf('returns.create', each))).toEqual(Array(5).fill('VALIDATION'));
  must('returns.create', request({ var_3: 5 }));
  expect(codeOf('returns.create', request({ var_3: 1 }))).toBe('VALIDATION');
  must('returns.reject', { id: 'ret_1', reason: 'other' });
  must('returns.cancel', { id: must('returns.create', request({ var_3: 5 })) });
  expect(codeOf('returns.create', request({ var_3: 5 }))).toBe('ok');
});

test('a step that is skipped is refused with the legal ones', () => {
  const { must, send } = openStore({ state: DELIVERED });
  const id = must('returns.create', request({ var_3: 1 }));
  expect(send('returns.complete', { id, dispositions: [bowls('restock')] }).refusal).toMatchObject({
    code: 'CONFLICT',
    details: { legalNextStates: ['approved', 'rejected', 'cancelled'] },
  });
});

test('a received return is not completed without exactly one disposition for every unit', () => {
  const { codeOf, row } = received({ var_3: 2 });
  const complete = (dispositions) => codeOf('returns.complete', { id: 'ret_1', dispositions });
  expect([undefined, [], [bowls('restock', 1)]].map(complete)).toEqual(Array(3).fill('POLICY_REJECTED'));
  expect(complete([bowls('restock'), bowls('scrap', 1)])).toBe('VALIDATION');
  expect(complete([bowls('restock'), { variantId: 'var_5', disposition: 'scrap' }])).toBe('VALIDATION');
  expect([row('returns', 'ret_1').status, row('inventory', 'inv_3').onHand]).toEqual(['received', 5]);
});

test('restocked units become available, quarantined ones wait in quality control, and scrap is gone', () => {
  const { store, must, row } = received({ var_5: 1, var_3: 4 });
  const poster = { variantId: 'var_5', disposition: 'restock' };
  const dispositions = [bowls('scrap', 1), poster, bowls('restock', 2), bowls('quarantine', 1)];
  must('returns.complete', { id: 'ret_1', dispositions });
  expect(row('inventory', 'inv_3')).toMatchObject({ onHand: 8, committed: 2, qualityControl: 1, damaged: 0 });
  expect(row('returns', 'ret_1').lines).toEqual([
    { variantId: 'var_3', quantity: 4, restock: 2, quarantine: 1, scrap: 1 },
    { variantId: 'var_5', quantity: 1, restock: 1, quarantine: 0, scrap: 0 },
  ]);
  expect(rows(store.state.ledger).filter(({ recordId }) => recordId === 'ret_1')).toHaveLength(2);
  expect([rows(store.state.refunds), brokenInvariants(store.state)]).toEqual([[], []]);
});

test('goods that come back to a place that does not stock them open a level there', () => {
  const { must, row } = received({ var_3: 1 }, { locationId: 'loc_2' });
  must('returns.complete', { id: 'ret_1', dispositions: [bowls('restock')] });
  expect(row('inventory', 'inv_4')).toMatchObject({ variantId: 'var_3', locationId: 'loc_2', onHand: 1 });
});

test("the values of a line's returns add up to what was paid for it", () => {
  const tx = new Transaction(DELIVERED, OWNER);
  const [first, second] = tx.get('orders', 'ord_2').lines;
  tx.update('orders', 'ord_2', { lines: [{ ...first, discount: 3 }, second] });
  const { store, must } = openStore({ state: tx.state });
  const ids = [1, 2, 2].map((units) => must('returns.create', request({ var_3: units })));
  expect(ids.map((id) => resourceFor('returns').present(store.state, id).value)).toEqual(['20.00', '39.99', '39.98']);
});

test('a file stays for as long as a return shows it', () => {
  const { must, codeOf } = received({ var_3: 1 }, { fileIds: ['file_2'] });
  expect(codeOf('files.delete', { id: 'file_2' })).toBe('CONFLICT');
  expect(codeOf('returns.update', { id: 'ret_1', fileIds: ['file_9'] })).toBe('VALIDATION');
  must('returns.update', { id: 'ret_1', fileIds: [] });
  expect(codeOf('files.delete', { id: 'file_2' })).toBe('ok');
});

test.each([
  [{ lines: [{ variantId: 'var_3', quantity: 6, restock: 0, quarantine: 0, scrap: 0 }] }, /shipped/],
  [{ status: 'completed' }, /disposition/],
  [{ status: 'rejected' }, /reason/],
])('tampering with a return as %j breaks an invariant', (changes, rule) => {
  expect(brokenInvariants(edited(received({ var_3: 1 }).store.state, 'returns', 'ret_1', changes))).toEqual([
    { id: 'ret_1', rule: expect.stringMatching(rule) },
  ]);
});

test.each([0, 1])('seed %i has returns in every state, and a refund for each completed one', (seed) => {
  const state = seedStore(seed);
  expect(new Set(rows(state.returns).map(({ status }) => status))).toEqual(new Set(RETURN_STATUSES));
  const refunds = rows(state.refunds).filter(({ note }) => note.startsWith('Return R-'));
  expect(refunds).toHaveLength(rows(state.returns).filter(({ status }) => status === 'completed').length);
});
