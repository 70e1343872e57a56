import { expect, test } from 'vitest';
import { openApi } from '../../server/store-app.ts';
import { openVisitor } from '../visitor.ts';

test('a tracked variant is in Inventory before it is stocked, and leads to where it can be', async () => {
  const { open, must } = openVisitor();
  const before = await open('/admin/inventory');
  expect(before.text).toContain('Vase VASE Not stocked yet');
  expect(before.html).toContain('variants/var_4');
  expect(before.html).toContain('value="var_4:1"');
  const refused = await before.submit('safety', { selected: ['var_4:1'], safetyStock: '2' });
  expect(refused.text).toContain('Vase is not stocked yet. Stock it first');
  expect(before.text).not.toContain('Poster');
  expect((await open('/admin/inventory?q=mug')).text).not.toContain('Vase');
  must('inventory.create', { variantId: 'var_4', locationId: 'loc_2' });
  expect((await open('/admin/inventory?q=vase')).text).toMatch(/Vase VASE Depot.*1–1 of 1/);
  expect((await openApi().call('GET /variants?stock=unstocked')).body.items).toMatchObject([{ id: 'var_4' }]);
});

test('cost and margin stand beside the price, and a margin is never rounded up', async () => {
  const { open, must } = openVisitor();
  must('variants.update', { id: 'var_1', cost: '5.00' });
  must('variants.update', { id: 'var_2', price: '300.00', cost: '135.01' });
  const ranges = '$12.50 – $300.00 $5.00 – $135.01 54.99% – 60.00%';
  for (const path of ['products', 'collections/col_1']) expect((await open(`/admin/${path}`)).text).toContain(ranges);
  expect((await open('/admin/products/prod_1')).text).toContain('$300.00 $135.01 54.99%');
  expect((await open('/admin/products/prod_2')).text).toContain('$20.00 – –');
});

test.each([
  ['orders', 'orders.update', 'ord_1'],
  ['customers', 'customers.update', 'cus_1'],
  ['products', 'variants.update', 'var_2'],
  ['products/prod_1', 'variants.update', 'var_2'],
  ['inventory', 'variants.update', 'var_2'],
])('%s marks the one row that has a staff note', async (path, command, id) => {
  const { open, must } = openVisitor();
  const marks = async () => (await open(`/admin/${path}`)).html.match(/"Has a staff note" title="[^"]*"/g);
  expect(await marks()).toBeNull();
  must(command, { id, note: 'Ask first.' });
  expect(await marks()).toEqual(['"Has a staff note" title="Ask first."']);
});

test('holds change in bulk all or not at all, and the one in the way is named', async () => {
  const { open, must, store } = openVisitor();
  for (const reference of ['Q-1', 'Q-2']) must('holds.create', { levelId: 'inv_2', quantity: 1, reference });
  must('holds.release', { id: 'hold_2' });
  const before = store.state;
  const reply = await (await open('/admin/holds')).submit('release', { selected: ['hold_1:1', 'hold_2:2'] });
  expect([reply.status, store.state === before]).toEqual([409, true]);
  expect(reply.text).toMatch(/Nothing was saved Q-2 on MUG-B/);
});
