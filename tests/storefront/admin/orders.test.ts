import { expect, test } from 'vitest';
import { openVisitor } from '../visitor.ts';
import { ORDERS_UNDER_WAY } from './areas/orders.ts';

const TYPED = { customerId: 'cus_1', lines: ['var_2', 'var_3'], linesQuantity: ['6', '2'], codes: 'nope' };

test('a preview prices the order, warns of what is wrong, keeps the form and saves nothing', async () => {
  const { open, store } = openVisitor();
  const page = await (await open('/admin/orders/new')).submit('preview', TYPED);
  expect(page.text).toMatch(/too few of Mug – Blue\. There is no code NOPE\..*Total \$115\.00 1 Elm St/s);
  expect(page.form('create').values).toMatchObject({ ...TYPED, customerId: ['cus_1'], codes: ['nope'] });
  expect(store.journal).toEqual([]);
});

test.each([
  ['create', { linesQuantity: ['6', '2'], codes: '' }, '6 needed, 5 available'],
  ['create', { linesQuantity: ['two', '2'] }, 'whole number'],
  ['create', { customerId: [] }, 'Choose a customer'],
  ['preview', { linesQuantity: ['0', '2'] }, 'from 1 to 10,000'],
])('%s with %j comes back as it was typed', async (action, edits, message) => {
  const page = await (await openVisitor().open('/admin/orders/new')).submit(action, { ...TYPED, ...edits });
  expect(page.text).toContain(message);
  expect(page.form('create').values.linesQuantity).toEqual({ ...TYPED, ...edits }.linesQuantity);
});

test('an order shows its back order and its parcels, and the list finds it by either', async () => {
  const { open } = openVisitor({ state: ORDERS_UNDER_WAY });
  expect((await open('/admin/orders/ord_2')).text).toMatch(
    /#1002-S2 packed.*#1002-S1 left with Parcelwing.*Order placed/s,
  );
  expect((await open('/admin/orders?waiting=back_order')).text.match(/#100\d/g)).toEqual(['#1002']);
  expect((await open('/admin/search?q=pw123456')).text).toContain('#1002-S1');
});

test('a payment and its refund dialog say what is owed once a paid order has shrunk', async () => {
  const { open, must } = openVisitor();
  const id = must('payments.create', { orderId: 'ord_1', amount: '69.97', method: 'cash' });
  must('payments.complete', { id });
  expect((await open(`/admin/payments/${id}`)).text).not.toContain('is owed');
  await (await open('/admin/orders/ord_1/edit')).submit('save', { linesQuantity: ['2', '2'] });
  const page = await open(`/admin/payments/${id}`);
  expect(page.text.match(/is owed \$\d+\.\d\d/g)).toEqual(['is owed $9.99', 'is owed $9.99']);
  expect((await page.submit('refund', { amount: '9.99' })).text).not.toContain('is owed');
});

test('a delivery is confirmed with its day in words', async () => {
  const page = await openVisitor({ state: ORDERS_UNDER_WAY }).open('/admin/shipments/shp_1');
  const { text } = await page.submit('deliver', { deliveredOn: '2027-03-02' });
  expect(text).toContain('Marked #1002-S1 as delivered on Mar 2, 2027.');
});
