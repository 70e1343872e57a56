import { expect, test } from 'vitest';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { addAfterSales } from '../../server/after-sales-store.ts';
import { edited, SMALL } from '../../server/small-store.ts';
import { openVisitor } from '../visitor.ts';

test("Home's daily sales go by the calendar day", async () => {
  const { open } = openVisitor({ state: seedStore(3) });
  expect((await open('/admin')).html).toContain('Aug 8, 2027: $614.93');
});

test.each([
  ['2027-03-02T05:59:59.000Z', 'Mar 1, 2027: $69.97'],
  ['2027-03-02T06:00:00.000Z', 'Mar 2, 2027: $69.97'],
])("an order of %s counts on the store's own day", async (createdAt, bar) => {
  const state = edited(SMALL, 'orders', 'ord_1', { createdAt });
  const { html, text } = await openVisitor({ state }).open('/admin');
  expect(html).toContain(bar);
  expect(text).toContain('Sales, last 30 days $69.97');
});

test('a customer has spent what was paid, less refunds', async () => {
  const { open } = openVisitor({ state: addAfterSales(SMALL) });
  expect((await open('/admin/customers/cus_1')).text).toContain('Spent $95.00');
  expect((await open('/admin/customers')).text).toContain('$95.00');
});

test('a count from a stale tab meets the conflict page, and the API needs no version', async () => {
  const { open, must, row, codeOf } = openVisitor();
  const tab = await open('/admin/inventory/inv_2');
  must('inventory.adjust', { id: 'inv_2', delta: -1, reason: 'sold' });
  const page = await tab.submit('count', { onHand: '9', countVersion: '13' });
  expect([page.status, row('inventory', 'inv_2').onHand]).toEqual([412, 4]);
  expect(page.text).toMatch(/On hand 5 4.*not saved.*On hand 5 9/);
  expect(codeOf('inventory.snapshot', { id: 'inv_2', onHand: 9, countVersion: 13 }, { version: undefined })).toBe('ok');
});

test('discarding a parcel leaves the numbers of the others', async () => {
  const { open, must } = openVisitor();
  must('orders.confirm', { id: 'ord_1' });
  const pack = () => must('shipments.create', { orderId: 'ord_1', lines: [{ variantId: 'var_5', quantity: 1 }] });
  const names = async () => (await open('/admin/shipments')).text.match(/#1001-S\d/g).sort();
  const [first, second] = [pack(), pack(), pack()];
  must('shipments.delete', { id: first });
  expect(await names()).toEqual(['#1001-S2', '#1001-S3']);
  pack();
  must('shipments.delete', { id: second });
  expect(await names()).toEqual(['#1001-S3', '#1001-S4']);
});

test('stocking cannot stop during a transfer, and its ledger stays afterwards', async () => {
  const { open, must, send } = openVisitor();
  const lines = [{ variantId: 'var_2', quantity: 5 }];
  const id = must('transfers.create', { originId: 'loc_1', destinationId: 'loc_2', lines });
  must('transfers.send', { id });
  expect(send('inventory.delete', { id: 'inv_2' }).refusal.message).toContain('open transfer TR-3001');
  must('transfers.receive', { id, lines: [{ variantId: 'var_2', received: 5 }] });
  must('inventory.delete', { id: 'inv_2' });
  expect((await open(`/admin/transfers/${id}`)).text).toMatch(/MUG-B at Warehouse Transferred out -5/);
  expect((await open('/admin/ledger?locationId=loc_1&q=MUG-B')).text).toMatch(
    /Unstocked.*Transferred out.*Opening stock/,
  );
});
