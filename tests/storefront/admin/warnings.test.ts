import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { addAfterSales } from '../../server/after-sales-store.ts';
import { MARKETING, OWNER, openStore, SMALL } from '../../server/small-store.ts';
import { addSupply, MUGS } from '../../server/supply-store.ts';
import { everyAddress, openVisitor } from '../visitor.ts';

const state = addSupply(SMALL);

test.each([OWNER, MARKETING])('every deletion that a page offers to %s goes through', async (actor) => {
  const { must, store } = openStore({ state: addAfterSales(state) });
  must('payments.create', { orderId: 'ord_1', amount: '1.00', method: 'cash' });
  must('promotions.create', { title: 'Soon', type: 'products', percentOff: 5, collectionIds: ['col_2'] });
  const kinds = ['products', 'variants', 'collections', 'orders', 'payments', 'promotions', 'inventory'];
  const records = kinds.flatMap((kind) => rows(store.state[kind]).map(({ id }) => `/admin/${kind}/${id}`));
  const statuses = new Set();
  for (const path of new Set([...records, ...everyAddress(store.state).filter((each) => each.startsWith('/admin'))])) {
    const page = await openVisitor({ state: store.state, actor }).open(path);
    if (!page.form('remove')) continue;
    const { status } = await page.submit('remove');
    statuses.add(status === 200 ? 'done' : `${status} on ${path}`);
  }
  expect([...statuses]).toEqual(['done']);
});

test('a dialog says beforehand why the store would refuse it', async () => {
  const { open, must } = openVisitor();
  const id = must('orders.create', { customerId: 'cus_1', lines: MUGS, backorder: true });
  expect((await open(`/admin/orders/${id}`)).html).toContain('none of the units on back order available');
  must('inventory.adjust', { id: 'inv_2', delta: 1, reason: 'received' });
  expect((await open(`/admin/orders/${id}`)).html).not.toContain('cannot be done now');
});

test.each([
  ['new?supplierId=sup_1', 'create', 'lines', 'po_6'],
  ['po_1/edit', 'save', 'added', 'po_1'],
])('the purchase order form at %s has a field for the cost that it asks for', async (path, action, picker, id) => {
  const { open, row } = openVisitor({ state });
  const form = await open(`/admin/purchase-orders/${path}`);
  const refused = await form.submit(action, { [picker]: 'var_3', [`${picker}Quantity`]: '2' });
  expect(refused.text).toMatch(/give its cost.*Unit cost: Bowl/s);
  await refused.submit(action, { 'cost-var_3.unitCost': '7.25' });
  expect(row('purchaseOrders', id).lines.at(-1)).toMatchObject({ variantId: 'var_3', quantity: 2, unitCost: 725 });
});

test('a purchase order shows its day of sending, a total below the minimum and a lost approval', async () => {
  const { open, row } = openVisitor({ state });
  expect((await open('/admin/purchase-orders/po_1')).text).toContain('$10.00 below the minimum');
  const page = await (await open('/admin/purchase-orders/po_4/edit')).submit('save', { 'rows.0.unitCost': '9' });
  expect(page.text).toMatch(/must be approved again.*Sent on Mar 2, 2027/s);
  await page.submit('approve');
  expect(row('purchaseOrders', 'po_4').approvedBy).toBe(OWNER);
});

test('a delivery note is booked again only once that is confirmed, and a form sent twice is not asked', async () => {
  const { open, row } = openVisitor({ state });
  const receive = () => open('/admin/purchase-orders/po_4/receive');
  const typed = { reference: 'DN-7', 'lines.0.received': '1' };
  const first = await receive();
  await first.submit('receive', typed);
  expect((await first.submit('receive', typed)).status).toBe(200);
  const asked = await (await receive()).submit('receive', typed);
  expect([asked.status, asked.text]).toEqual([400, expect.stringContaining('DN-7 was already booked on PO-2004')]);
  expect((await asked.submit('receive', { repeat: 'on' })).text).toContain('undo the later receipt');
  expect(row('purchaseOrders', 'po_4').lines[0].received).toBe(2);
});

test('a cancelled order shows what is owed, and offers a refund of each of its payments', async () => {
  const { open, must } = openVisitor();
  for (const [amount, method] of Object.entries({ '60.00': 'card', 9.97: 'cash' }))
    must('payments.complete', { id: must('payments.create', { orderId: 'ord_1', amount, method }) });
  must('orders.cancel', { id: 'ord_1' });
  expect((await open('/admin/orders/ord_1')).html).toMatch(
    /\$69\.97 owed to the customer.*Give a refund.*Card: \$60\.00 left.*Cash: \$9\.97 left/s,
  );
});

test('a shortfall shows on its level, in the list, on its orders and at home', async () => {
  const { open } = openVisitor();
  const level = await (await open('/admin/inventory/inv_3')).submit('set', { onHand: '1' });
  expect(level.text).toContain('Short by 1 unit');
  const shown = { '/inventory?stock=short': '1 short', '/orders/ord_1': 'Short by 1 unit', '': '1 stock level short' };
  for (const [path, words] of Object.entries(shown)) expect((await open(`/admin${path}`)).text).toContain(words);
});

test('a level with units set aside says how to write those off', async () => {
  const { open, must } = openVisitor();
  expect((await open('/admin/inventory/inv_2')).text).not.toContain('first move them to Available');
  must('inventory.move', { id: 'inv_2', from: 'available', to: 'damaged', quantity: 1 });
  expect((await open('/admin/inventory/inv_2')).text).toContain('first move them to Available');
});

test("a location's timeline gives both names when it is renamed", async () => {
  const { open, must } = openVisitor();
  const id = must('locations.create', { name: 'East Store', code: 'EAST' });
  const renamed = await (await open(`/admin/locations/${id}`)).submit('save', { name: 'Annex' });
  expect(renamed.text).toContain('Renamed the location East Store to Annex');
  expect((await renamed.submit('save', { city: 'Ely' })).text).toContain('Edited the location Annex');
});

test('an error names the weight as its form does', async () => {
  const page = await (await openVisitor().open('/admin/variants/var_2')).submit('save', { weightGrams: 'heavy' });
  expect(page.text).toContain('Weight in grams: Enter a whole number');
});
