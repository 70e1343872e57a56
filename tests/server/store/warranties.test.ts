import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { lastDayOfCover } from '../../../server/store/warranties/lookups.ts';
import { getWarranties } from '../../../server/store/warranties/queries.ts';
import { CLAIM_STATUSES } from '../../../server/store/warranties/records.ts';
import { addAfterSales } from '../after-sales-store.ts';
import { openStore, SMALL } from '../small-store.ts';

const DELIVERED = addAfterSales(SMALL, { withCases: false });
const CLAIM = { orderId: 'ord_2', variantId: 'var_3', problem: 'It cracked.' };
const returning = (quantity) => ({ orderId: 'ord_2', lines: [{ variantId: 'var_3', quantity }], reason: 'faulty' });

test('a denied claim needs its reason, and cannot be approved', () => {
  const { must, codeOf } = openStore({ state: DELIVERED });
  const id = must('claims.create', CLAIM);
  expect(codeOf('claims.deny', { id })).toBe('VALIDATION');
  must('claims.deny', { id, reason: 'not_a_defect' });
  expect(codeOf('claims.approve', { id })).toBe('CONFLICT');
});

test('a claim is completed once approved and with a resolution, and touches no other record', () => {
  const { store, must, codeOf } = openStore({ state: DELIVERED });
  const id = must('claims.create', CLAIM);
  expect(codeOf('claims.complete', { id, resolution: 'replacement' })).toBe('CONFLICT');
  must('claims.approve', { id });
  expect(codeOf('claims.complete', { id })).toBe('VALIDATION');
  must('claims.complete', { id, resolution: 'replacement' });
  expect(store.journal.flatMap(({ patches }) => patches.map((patch) => patch.id))).toEqual([id, id, id]);
});

test('a claim is on delivered units that are in no open claim', () => {
  const { must, codeOf } = openStore({ state: DELIVERED });
  const attempt = (changes) => codeOf('claims.create', { ...CLAIM, ...changes });
  expect([{ orderId: 'ord_1' }, { variantId: 'var_2' }, { problem: ' ' }, { quantity: 5 }, {}].map(attempt)).toEqual([
    'CONFLICT',
    'VALIDATION',
    'VALIDATION',
    'ok',
    'VALIDATION',
  ]);
  must('claims.deny', { id: 'clm_1', reason: 'other' });
  expect(attempt({})).toBe('ok');
});

test.each([
  ['repair', 'ok'],
  ['replacement', 'VALIDATION'],
  ['refund', 'VALIDATION'],
])('after a %s of every unit, another claim or a return is %s', (resolution, code) => {
  const { must, store } = openStore({ state: DELIVERED });
  const id = must('claims.create', { ...CLAIM, quantity: 5 });
  must('claims.approve', { id });
  must('claims.complete', { id, resolution });
  const next = (command, input) => openStore({ state: store.state }).codeOf(command, input);
  expect([next('claims.create', CLAIM), next('returns.create', returning(1))]).toEqual([code, code]);
});

test('units that are in a return cannot be claimed, unless it is called off', () => {
  const { must, codeOf } = openStore({ state: DELIVERED });
  const id = must('returns.create', returning(4));
  expect([2, 1].map((quantity) => codeOf('claims.create', { ...CLAIM, quantity }))).toEqual(['VALIDATION', 'ok']);
  must('returns.cancel', { id });
  expect(codeOf('claims.create', { ...CLAIM, quantity: 4 })).toBe('ok');
});

test.each([
  ['2027-03-04T18:00:00.000Z', 12, '2028-03-04'],
  ['2027-03-05T03:00:00.000Z', 12, '2028-03-04'],
  ['2026-08-31T18:00:00.000Z', 6, '2027-02-28'],
  ['2028-02-29T18:00:00.000Z', 24, '2030-02-28'],
  [null, 12, null],
])("delivered at %s, %i months of cover run through %s in the store's zone", (deliveredAt, months, day) => {
  expect(lastDayOfCover(SMALL, { deliveredAt }, months)).toBe(day);
});

test("cover follows the product's type, and a claim keeps the cover that it was entered with", () => {
  const { store, must, row } = openStore({ state: DELIVERED });
  must('claims.create', CLAIM);
  must('products.update', { id: 'prod_2', productType: 'desk lamp' });
  expect(getWarranties.run(store, { id: 'ord_2' }).lines).toMatchObject([
    { months: 24, coveredThrough: '2029-03-02' },
    { months: 12, coveredThrough: '2028-03-02' },
  ]);
  expect(row('claims', 'clm_1').months).toBe(12);
});

test('a seeded store has claims in every state', () => {
  expect(new Set(rows(seedStore(1).claims).map(({ status }) => status))).toEqual(new Set(CLAIM_STATUSES));
});
