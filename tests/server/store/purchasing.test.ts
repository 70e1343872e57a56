import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { describeValue } from '../../../server/store/changes.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { incomingFromPurchases, positionOf } from '../../../server/store/purchasing/lookups.ts';
import { purchaseOrders, searchPurchases, searchSupplierItems } from '../../../server/store/purchasing/queries.ts';
import { PURCHASE_STATUSES } from '../../../server/store/purchasing/records.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { edited, MARKETING, openStore, SMALL, WAREHOUSE } from '../small-store.ts';
import { addSupply, MUGS } from '../supply-store.ts';

const state = addSupply(SMALL);
const delivery = (counts, id = 'po_4') => ({ id, lines: [{ variantId: 'var_2', ...counts }] });

test('a draft cannot be sent, and a cancelled order cannot be submitted', () => {
  const { send, must, codeOf } = openStore({ state });
  expect(send('purchaseOrders.send', { id: 'po_1' }).refusal).toMatchObject({
    code: 'CONFLICT',
    details: { legalNextStates: ['pending_approval', 'cancelled'] },
  });
  must('purchaseOrders.cancel', { id: 'po_1' });
  expect(codeOf('purchaseOrders.submit', { id: 'po_1' })).toBe('CONFLICT');
});

test('of 10 expected, 4 and then 6 are received but not 7, and stock moves only at put-away', () => {
  const { must, codeOf, row } = openStore({ state });
  must('purchaseOrders.receive', delivery({ received: 4 }));
  expect(codeOf('purchaseOrders.receive', delivery({ received: 7 }))).toBe('VALIDATION');
  expect(row('purchaseOrders', 'po_4')).toMatchObject({ status: 'partly_received', lines: [{ received: 4 }] });
  must('purchaseOrders.receive', delivery({ received: 6 }));
  expect(row('purchaseOrders', 'po_4').status).toBe('received');
  expect(row('inventory', 'inv_2')).toMatchObject({ onHand: 5, incoming: 20 });
  must('purchaseOrders.putAway', { id: 'po_4' });
  expect(row('inventory', 'inv_2')).toMatchObject({ onHand: 15, incoming: 10 });
  expect(codeOf('purchaseOrders.putAway', { id: 'po_4' })).toBe('CONFLICT');
  expect(codeOf('purchaseOrders.receive', delivery({ received: 1 }))).toBe('CONFLICT');
});

test('damaged units reach stock as damaged, and short ones stop being incoming', () => {
  const { must, row, store } = openStore({ state });
  must('purchaseOrders.receive', delivery({ received: 5, damaged: 2, short: 3 }));
  expect([row('purchaseOrders', 'po_4').status, row('inventory', 'inv_2').incoming]).toEqual(['received', 17]);
  must('purchaseOrders.putAway', { id: 'po_4' });
  expect(row('inventory', 'inv_2')).toMatchObject({ onHand: 12, damaged: 2, incoming: 10 });
  expect(rows(store.state.ledger).at(-1)).toMatchObject({ reason: 'put_away', recordId: 'po_4' });
  expect(brokenInvariants(store.state)).toEqual([]);
});

test('a receipt can be undone until its units are put away', () => {
  const { must, codeOf, row } = openStore({ state });
  must('purchaseOrders.receive', delivery({ received: 7, short: 3 }));
  must('receipts.delete', { id: 'rcpt_2' });
  expect(row('purchaseOrders', 'po_4')).toMatchObject({ status: 'sent', lines: [{ received: 0, short: 0 }] });
  expect(row('inventory', 'inv_2').incoming).toBe(20);
  must('purchaseOrders.putAway', { id: 'po_5' });
  expect(codeOf('receipts.delete', { id: 'rcpt_1' })).toBe('CONFLICT');
});

test('sending is irreversible, starts the lead time and opens a level; cancelling takes the incoming units back', () => {
  const { must, row, store } = openStore({ state });
  must('purchaseOrders.update', { id: 'po_3', locationId: 'loc_2' });
  must('purchaseOrders.send', { id: 'po_3' });
  expect([store.journal.at(-1).irreversible, row('purchaseOrders', 'po_3').expectedOn]).toEqual([true, '2027-03-16']);
  const level = () => rows(store.state.inventory).at(-1);
  expect(level()).toMatchObject({ variantId: 'var_2', locationId: 'loc_2', onHand: 0, incoming: 10 });
  must('purchaseOrders.cancel', { id: 'po_3' });
  expect(level().incoming).toBe(0);
});

test('an approved order needs approval again only if its total rises', () => {
  const { must, row } = openStore({ state });
  must('purchaseOrders.update', { id: 'po_3', lines: [{ variantId: 'var_2', quantity: 9 }] });
  expect(row('purchaseOrders', 'po_3')).toMatchObject({ status: 'approved', lines: [{ unitCost: 400 }] });
  must('purchaseOrders.update', { id: 'po_3', lines: MUGS });
  expect(row('purchaseOrders', 'po_3')).toMatchObject({ status: 'pending_approval', approvedBy: null });
});

test('a new cost can be carried into a partly received order, which keeps what was booked', () => {
  const { must, row } = openStore({ state });
  must('purchaseOrders.update', { id: 'po_5', lines: [{ ...MUGS[0], unitCost: '4.40' }] });
  expect(row('purchaseOrders', 'po_5').lines).toMatchObject([{ unitCost: 440, received: 4 }]);
});

test('a sent order whose total rises takes no delivery until it is approved again', () => {
  const { must, codeOf, row, store } = openStore({ state });
  const costing = (unitCost) => must('purchaseOrders.update', { id: 'po_4', lines: [{ ...MUGS[0], unitCost }] });
  costing('3.90');
  expect(codeOf('purchaseOrders.approve', { id: 'po_4' })).toBe('CONFLICT');
  costing('400.00');
  expect(row('purchaseOrders', 'po_4')).toMatchObject({ status: 'sent', approvedBy: null });
  expect(searchPurchases(store.state, { stage: 'to_approve' }).map(({ id }) => id)).toEqual(['po_2', 'po_4']);
  expect([codeOf('purchaseOrders.receive', delivery({ received: 1 })), brokenInvariants(store.state)]).toEqual([
    'CONFLICT',
    [],
  ]);
  must('purchaseOrders.approve', { id: 'po_4' });
  expect(row('purchaseOrders', 'po_4')).toMatchObject({ status: 'sent', approvedBy: 'staff_1' });
  expect(codeOf('purchaseOrders.receive', delivery({ received: 1 }))).toBe('ok');
});

test('a day of delivery cannot be moved into the past, but an overdue order keeps its own', () => {
  const { codeOf } = openStore({ state: edited(state, 'purchaseOrders', 'po_4', { expectedOn: '2027-02-20' }) });
  const moveTo = (expectedOn) => codeOf('purchaseOrders.update', { id: 'po_4', expectedOn });
  expect(['2027-02-20', '2027-03-01', '2027-03-02'].map(moveTo)).toEqual(['ok', 'VALIDATION', 'ok']);
});

test("an order tells the store's day on which it was sent", () => {
  const { must, store } = openStore({ state: { ...state, now: '2027-03-05T03:00:00.000Z' } });
  const sentOn = () => purchaseOrders.present(store.state, 'po_3').sentOn;
  expect(sentOn()).toBeNull();
  must('purchaseOrders.send', { id: 'po_3' });
  expect(sentOn()).toBe('2027-03-04');
});

test("a total below the supplier's minimum and a repeated delivery note are taken, with a warning", () => {
  const { must, store } = openStore({ state });
  const warnings = (id) => purchaseOrders.present(store.state, id).warnings;
  expect(warnings('po_1')).toEqual(['This order is $10.00 below the minimum of $50.00 that Kiln & Co asks for.']);
  must('purchaseOrders.update', { id: 'po_1', lines: [{ ...MUGS[0], unitCost: '5.00' }] });
  for (const reference of ['', '', 'DN-2']) must('purchaseOrders.receive', { ...delivery({ received: 1 }), reference });
  expect(['po_1', 'po_4'].flatMap(warnings)).toEqual([]);
  must('purchaseOrders.receive', { ...delivery({ received: 1 }), reference: 'dn 1' });
  expect(['po_4', 'po_5'].map(warnings)).toEqual([[expect.stringContaining('DN-1 was already booked on PO-2005')], []]);
});

test('a later delivery does not let a receipt that was put away be undone', () => {
  const { must, codeOf } = openStore({ state });
  must('purchaseOrders.putAway', { id: 'po_5' });
  must('purchaseOrders.receive', delivery({ received: 6 }, 'po_5'));
  expect(['rcpt_1', 'rcpt_2'].map((id) => codeOf('receipts.delete', { id }))).toEqual(['CONFLICT', 'ok']);
});

test('a line is put in words for conflict pages and verdicts', () => {
  expect(describeValue(state, 'lines', rows(state.purchaseOrders).at(-1).lines)).toBe(
    'Mug – Blue (quantity 10, unit cost $4.00, received 4)',
  );
});

test.each([
  ['purchaseOrders', 'po_5', { status: 'received' }, /status/],
  ['purchaseOrders', 'po_3', { approvedBy: null }, /approver/],
  ['receipts', 'rcpt_1', { lines: [] }, /receipts add up/],
  ['billsOfMaterials', 'bom_2', { status: 'active' }, /one active/],
  ['workOrders', 'wo_2', { completed: 1 }, /status/],
])('tampering with %s %s as %j breaks an invariant', (kind, id, changes, rule) => {
  expect(brokenInvariants(edited(state, kind, id, changes))).toContainEqual({
    id: expect.any(String),
    rule: expect.stringMatching(rule),
  });
});

test('the order in which lines are entered leaves no trace', () => {
  const { must, row } = openStore({ state });
  const lines = [{ variantId: 'var_3', quantity: 1, unitCost: '1.00' }, ...MUGS];
  must('purchaseOrders.update', { id: 'po_1', lines });
  expect(row('purchaseOrders', 'po_1').lines.map((line) => line.variantId)).toEqual(['var_2', 'var_3']);
});

// biome-ignore format: a table
test.each([
  ['purchaseOrders.update', { id: 'po_4', lines: [{ variantId: 'var_2', quantity: 11 }] }, 'CONFLICT', /only its costs/],
  ['purchaseOrders.update', { id: 'po_4', locationId: 'loc_2' }, 'CONFLICT', /only its costs/],
  ['purchaseOrders.update', { id: 'po_4', expectedOn: '2027-02-30' }, 'VALIDATION', /date/],
  ['purchaseOrders.update', { id: 'po_2', lines: [] }, 'VALIDATION', /one line/],
  ['purchaseOrders.update', { id: 'po_1', lines: [...MUGS, ...MUGS] }, 'VALIDATION', /twice/],
  ['purchaseOrders.update', { id: 'po_1', lines: [{ variantId: 'var_3', quantity: 1 }] }, 'VALIDATION', /give its cost/],
  ['purchaseOrders.update', { id: 'po_1', lines: [{ variantId: 'var_5', quantity: 1 }] }, 'VALIDATION', /not tracked/],
  ['purchaseOrders.delete', { id: 'po_2' }, 'CONFLICT', /Only a draft/],
  ['purchaseOrders.cancel', { id: 'po_5' }, 'CONFLICT', /partly received/],
  ['purchaseOrders.receive', delivery({ received: 1 }, 'po_3'), 'CONFLICT', /approved/],
  ['purchaseOrders.receive', delivery({}), 'VALIDATION', /at least one/],
  ['purchaseOrders.receive', delivery({ received: 9, damaged: 1, short: 1 }), 'VALIDATION', /10 units are outstanding/],
  ['purchaseOrders.receive', delivery({ variantId: 'var_3', received: 1 }), 'VALIDATION', /not on this order/],
  ['suppliers.create', { name: 'KILN & CO', email: 'a@b.example' }, 'VALIDATION', /already/],
  ['suppliers.delete', { id: 'sup_1' }, 'CONFLICT', /PO-2001/],
  ['supplierItems.update', { id: 'item_1', targetStock: 5 }, 'VALIDATION', /higher/],
  ['supplierItems.create', { supplierId: 'sup_2', variantId: 'var_2', unitCost: '1', reorderPoint: 1, targetStock: 2 }, 'VALIDATION', /from Kiln/],
  ['variants.delete', { id: 'var_2' }, 'CONFLICT', /PO-2001/],
])('%s with %j is refused', (command, input, code, message) => {
  const { refusal } = openStore({ state }).send(command, input);
  expect([refusal.code, refusal.message]).toEqual([code, expect.stringMatching(message)]);
});

test('the warehouse lead cannot approve, nor the marketing lead receive', () => {
  expect(openStore({ state, actor: WAREHOUSE }).codeOf('purchaseOrders.approve', { id: 'po_2' })).toBe('FORBIDDEN');
  expect(openStore({ state, actor: MARKETING }).codeOf('purchaseOrders.putAway', { id: 'po_5' })).toBe('FORBIDDEN');
});

test('the position counts what is available, incoming and not sent yet, and is low at the reorder point itself', () => {
  const { must, store } = openStore({ state });
  expect(positionOf(state, 'var_2')).toEqual({ available: 5, incoming: 20, unsent: 30, position: 55 });
  const lowAt = (reorderPoint) => {
    must('supplierItems.update', { id: 'item_1', reorderPoint, targetStock: 99 });
    return searchSupplierItems(store.state, { stock: 'low' }).length;
  };
  expect([lowAt(54), lowAt(55)]).toEqual([0, 1]);
});

test("deleting a variant takes it off its suppliers' lists", () => {
  const { must, store } = openStore({ state });
  must('supplierItems.create', { supplierId: 'sup_2', variantId: 'var_1', unitCost: '1.00' });
  must('variants.delete', { id: 'var_1' });
  expect(rows(store.state.supplierItems).map(({ id }) => id)).toEqual(['item_1']);
});

test.each([0, 1])('seed %i has a supplier for each vendor, and purchases and builds in every state', (seed) => {
  const seeded = seedStore(seed);
  const valuesOf = (kind, field) => new Set(rows(seeded[kind]).map((row) => row[field]));
  expect(valuesOf('suppliers', 'name').add(seeded.shop.name)).toEqual(valuesOf('products', 'vendor'));
  expect(valuesOf('purchaseOrders', 'status')).toEqual(new Set(PURCHASE_STATUSES));
  expect([valuesOf('billsOfMaterials', 'status').size, valuesOf('workOrders', 'status').size]).toEqual([3, 5]);
  for (const stage of ['overdue', 'to_put_away']) expect(searchPurchases(seeded, { stage }), stage).not.toEqual([]);
  expect(rows(seeded.inventory).filter((level) => level.incoming < incomingFromPurchases(seeded, level))).toEqual([]);
});
