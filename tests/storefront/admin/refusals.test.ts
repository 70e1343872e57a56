import { expect, test } from 'vitest';
import { ASSOCIATE, MARKETING, REPRICING, SMALL } from '../../server/small-store.ts';
import { openVisitor, RAW } from '../visitor.ts';

test.each([
  ['variants/var_2', 'save', { price: 'cheap', note: 'Keep me', offered: [] }, /Price: Enter an amount/],
  ['variants/var_2', 'save', { sku: 'BOWL' }, /SKU: Bowl already has this SKU/],
  [
    'products/prod_1',
    'save',
    { title: ' ', status: 'draft', collectionIds: ['col_2'], imageIds: [] },
    /Title: This cannot be blank/,
  ],
  ['products', 'tags', { selected: ['prod_2:1'], change: 'remove', tags: '' }, /at least one tag/],
  ['bulk-edit?selected=prod_1', 'save', { 'items.0.price': '3', 'items.1.compareAt': '1' }, /must be higher/],
  ['inventory/inv_2', 'adjust', { delta: '-6', reason: 'lost' }, /Not enough stock/],
  ['promotions/new', 'create', { title: 'T', startsAt: '03/04/2027' }, /March or April/],
  ['promotions/new', 'create', { title: 'T', startsAt: '2027-03-14', startsAtTime: '02:30' }, /clocks skip/],
  ['inbox/new', 'saveDraft', { to: 'nobody', body: 'Long text' }, /email address/],
  ['files/new', 'save', { name: 'a/b', text: '\r\nSecond line' }, /slash/],
])('on %s, the form %s refuses %j with the cause and keeps what was typed', async (path, action, typed, cause) => {
  const { open, store } = openVisitor();
  const page = await (await open(`/admin/${path}`)).submit(action, typed);
  expect([400, 409]).toContain(page.status);
  expect(page.text).toMatch(cause);
  for (const [name, value] of Object.entries(typed))
    expect(page.form(action).values[name] ?? [], name).toEqual([value].flat());
  expect(store.state).toBe(SMALL);
});

test("a colleague's change gives a conflict page with their change and what was typed", async () => {
  const { open, row } = openVisitor({ actor: ASSOCIATE, faults: [REPRICING] });
  const page = await (await open('/admin/variants/var_2')).submit('save', { note: 'My note' });
  expect(page.status).toBe(412);
  expect(page.text).toMatch(/Changed by Sam marketing.*Price \$12\.50 \$14\.00.*not saved.*Note none My note/);
  await (await open('/admin/variants/var_2')).submit('save', { note: 'My note' });
  expect(row('variants', 'var_2')).toMatchObject({ price: 1400, note: 'My note' });
});

test('a form that is both out of date and against a rule keeps what was typed', async () => {
  const { open, must } = openVisitor();
  const form = await open('/admin/variants/var_2');
  must('variants.update', { id: 'var_2', price: '14.00' });
  const page = await form.submit('save', { sku: 'BOWL', note: 'My note' });
  expect(page.form('save')?.values.note).toEqual(['My note']);
  expect((await page.submit('save', { sku: 'NEW' })).status).toBe(412);
});

test('mending a refused form does not skip a conflict', async () => {
  const { open, must } = openVisitor();
  const form = await open('/admin/variants/var_2');
  must('variants.update', { id: 'var_2', price: '14.00' });
  const refused = await form.submit('save', { weightGrams: 'heavy' });
  expect((await refused.submit('save', { weightGrams: '5' })).status).toBe(412);
});

test('mending a refused bulk form does not skip a conflict or drop a product', async () => {
  const { open, must, row } = openVisitor();
  const list = await open('/admin/products');
  must('products.update', { id: 'prod_1', vendor: 'Acme' });
  const refused = await list.submit('tags', { selected: ['prod_1:1', 'prod_2:1'], tags: '' });
  expect((await refused.submit('tags', { tags: 'a' })).status).toBe(412);
  expect(row('products', 'prod_2').tags).toEqual([]);
});

test('after a lost reply the page does not tell the outcome; resending acts once, and a fresh form again', async () => {
  const { open, row } = openVisitor({ faults: [{ type: 'lost_reply', target: 'inv_2' }] });
  const form = await open('/admin/inventory/inv_2');
  expect(await form.submit('adjust', { delta: '-1' })).toMatchObject({
    status: 504,
    text: expect.stringContaining('may or may not'),
  });
  await form.submit('adjust', { delta: '-1' });
  expect(row('inventory', 'inv_2').onHand).toBe(4);
  await (await open('/admin/inventory/inv_2')).submit('adjust', { delta: '-1' });
  expect(row('inventory', 'inv_2').onHand).toBe(3);
});

test('a saved form that is sent again with other values is refused', async () => {
  const { open, row } = openVisitor();
  const form = await open('/admin/inventory/inv_2');
  await form.submit('adjust', { delta: '-1' });
  expect((await form.submit('adjust', { delta: '-2' })).status).toBe(422);
  expect(row('inventory', 'inv_2').onHand).toBe(4);
});

test('a role that lacks the permission is told so', async () => {
  const page = await (await openVisitor({ actor: MARKETING }).open('/admin/inventory/inv_2')).submit('adjust', {
    delta: '1',
  });
  expect([page.status, page.text]).toEqual([403, expect.stringContaining('lacks the permission')]);
});

test.each([
  ['not a form', 400],
  [new URLSearchParams('_action=constructor'), 400],
  [new URLSearchParams({ a: 'x'.repeat(2 ** 21) }), 413],
])('unusable post %# gets a page that says so', async (body, status) => {
  const { load, base } = openVisitor();
  expect(await load(`${base}/admin/collections`, { method: 'POST', body })).toMatchObject({
    status,
    text: expect.stringContaining('That did not work'),
  });
});

test("a refusal is in a person's words, on the form and in the activity log", async () => {
  const { open, send, must } = openVisitor();
  const twin = await (await open('/admin/customers/new')).submit('create', { name: 'Z', email: 'zoe@mail.example' });
  expect(twin.text).toContain('Email: Zoë Ames already has this email address.');
  expect((await open('/admin/orders/ord_9')).text).toContain('There is no such order.');
  send('variants.update', { id: 'var_2', price: '1.00' }, { version: 9 });
  send('variants.update', { id: 'var_2', weightGrams: -1 });
  send('escalations.create', { recordId: 'ord_1', reason: 'none', note: '' });
  const log = (await open('/admin/activity')).text;
  expect(log).toMatch(/Reason: Choose a reason: out of stock, unsupported claim.*read it: variant Mug – Blue\./);
  expect(log).not.toMatch(RAW);
  must('orders.delete', { id: 'ord_1' });
  expect((await open('/admin/ledger')).text).toContain('a deleted order');
});
