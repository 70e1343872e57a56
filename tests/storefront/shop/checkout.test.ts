import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { SMALL } from '../../server/small-store.ts';
import { attributesOf } from '../html-forms.ts';
import { openVisitor } from '../visitor.ts';

const DETAILS = {
  email: 'new@mail.example',
  name: 'Ida Lund',
  'shippingAddress.street': '9 Oak Lane',
  'shippingAddress.city': 'Boise',
  'shippingAddress.region': 'ID',
  'shippingAddress.postalCode': '83702',
};

/** With 7.25% tax, 6.95 shipping, and the code TEN for 10% off. */
function openShop(faults) {
  const state = { ...SMALL, shop: { ...SMALL.shop, taxPercent: 7.25, shippingRate: 695 } };
  const visitor = openVisitor({ state, faults });
  const { open, must, load } = visitor;
  must('promotions.create', { title: 'Staff title', type: 'order', percentOff: 10, code: 'TEN' });
  return {
    ...visitor,
    add: async (handle, quantity) => (await open(`/shop/products/${handle}`)).submit('add', { quantity }),
    /** Sends the cart's form by the button with this label. */
    press(cart, label, edits = {}) {
      const buttons = [...cart.html.matchAll(/<button([^>]*)>(.*?)<\/button>/gs)].map(([, tag, text]) => ({
        'aria-label': text,
        ...attributesOf(tag),
      }));
      const { name, value } = buttons.find((button) => button['aria-label'] === label);
      const body = new URLSearchParams(cart.form('update').fill(edits));
      if (name) body.append(name, value);
      return load(cart.url, { method: 'POST', body });
    },
    review: async (edits) => (await open('/shop/checkout')).submit('details', { ...DETAILS, ...edits }),
  };
}

test('a shopper fills a cart, enters a code and places one real order at the price shown', async () => {
  const { add, review, store, row, open } = openShop();
  const before = store.state;
  await add('mug', '1');
  const cart = await (await add('mug', '1')).submit('update', { code: ' ten ' });
  expect(cart.text).toMatch(
    /Subtotal \$25\.00 .*Discounts -\$2\.50 Shipping \$6\.95 Tax \(7\.25%\) \$1\.63 Total \$31\.08/,
  );
  expect(cart.text).not.toContain('Staff title');
  const page = await review();
  expect([store.state === before, store.journal.length]).toEqual([true, 1]);

  expect((await page.submit('place')).text).toContain('Your order is #1002');
  expect(row('orders', 'ord_2')).toMatchObject({ status: 'pending', total: 3108, customerId: 'cus_2' });
  expect(row('inventory', 'inv_2').committed).toBe(2);
  expect((await open('/shop/cart')).text).toContain('Your cart is empty');

  await add('bowl', '1');
  expect((await page.submit('place')).text).toContain('Your order is #1002');
  expect(rows(store.state.orders)).toHaveLength(2);
  expect((await open('/shop/cart')).text).toContain('Cart (1)');
});

test('episodes on one store do not share a cart, and a shopper sees no order but their own', async () => {
  const [one, other] = [openVisitor(), openVisitor()];
  await (await one.open('/shop/products/mug')).submit('add');
  expect((await other.open('/shop/cart')).text).toContain('Your cart is empty');
  expect((await other.open('/shop/thank-you?order=ord_1')).text).not.toContain('Elm St');
});

test.each([
  ['6', 'We have only 5 of Mug – Blue'],
  ['0', 'Enter a whole number'],
  ['some', 'Enter a whole number'],
])('adding %s mugs is refused', async (quantity, message) => {
  const { add, open } = openShop();
  expect(await add('mug', quantity)).toMatchObject({ status: 400, text: expect.stringContaining(message) });
  expect((await open('/shop/cart')).text).toContain('Your cart is empty');
});

test('a cart that stock has overtaken cannot be checked out until it is mended', async () => {
  const { add, must, open } = openShop();
  await add('mug', '4');
  must('inventory.set', { id: 'inv_2', onHand: 1, reason: 'correction' });
  const cart = await open('/shop/cart');
  expect([cart.text.includes('only 1 of'), cart.text.includes('Check out')]).toEqual([true, false]);
  expect((await cart.submit('update', { 'var_2.quantity': '1' })).text).toContain('Check out');
  expect((await cart.submit('update', { 'var_2.quantity': '0' })).text).toContain('Your cart is empty');
});

test('an unknown code is refused, and one for certain customers applies once the shopper is known', async () => {
  const { add, must, review } = openShop();
  must('promotions.create', { title: 'VIP', type: 'order', percentOff: 50, code: 'VIP', customerTag: 'vip' });
  const cart = await add('bowl', '1');
  expect((await cart.submit('update', { code: 'NOPE' })).text).toContain('There is no code NOPE');
  expect((await cart.submit('update', { code: 'VIP' })).text).toContain('does not meet the conditions');
  expect((await review()).form('place').values.codes).toBeUndefined();
  expect((await review({ email: 'ZOE@mail.example' })).text).toContain('Discounts -$10.00');
});

test('a price that changes after the review is shown before anything is ordered', async () => {
  const { add, review, must, store } = openShop();
  await add('bowl', '1');
  const page = await review();
  must('variants.update', { id: 'var_3', price: '40.00' });
  const again = await page.submit('place');
  expect([again.status, rows(store.state.orders).length]).toEqual([409, 1]);
  expect(again.text).toContain('The total is now $49.85');
  expect((await again.submit('place')).text).toContain('Total $49.85');
});

test('bad details come back as typed, and text stays text', async () => {
  const { add, review } = openShop();
  await add('bowl', '1');
  const refused = await review({ email: 'nobody' });
  expect([refused.status, refused.form('details').values.name]).toEqual([400, ['Ida Lund']]);
  const name = '"><img src=x>';
  const page = await review({ name });
  expect([page.html.includes(name), page.form('place').values.name]).toEqual([false, [name]]);
});

test('a double-click on Add to cart adds one, and the same page can add it again once it was removed', async () => {
  const { open, press } = openShop();
  const product = await open('/shop/products/mug');
  const [, cart] = await Promise.all([product.submit('add'), product.submit('add')]);
  expect(cart.text).toContain('Cart (1)');
  expect((await press(cart, 'Remove Mug – Blue')).text).toContain('Your cart is empty');
  expect((await product.submit('add')).text).toContain('Cart (1)');
  expect((await product.submit('add', { quantity: '2' })).text).toContain('Cart (3)');
});

test.each([
  ['Check out', '/shop/checkout'],
  ['Apply', '/shop/cart'],
  ['Continue shopping', '/shop'],
])('a changed quantity and a typed code are kept by %s', async (button, path) => {
  const { add, press, open } = openShop();
  expect((await press(await add('mug', '1'), button, { 'var_2.quantity': '3', code: 'ten' })).path).toBe(path);
  const cart = await open('/shop/cart');
  expect(cart.text).toMatch(/Cart \(3\).*Subtotal \$37\.50 .*Discounts -\$3\.75/);
  expect((await press(cart, 'Remove code TEN')).text).toContain('Discounts $0.00');
});

test('a cart that is open in one tab undoes nothing that another has added, even after a refusal', async () => {
  const { add, press } = openShop();
  await add('mug', '1');
  const stale = await add('bowl', '1');
  await add('mug', '1');
  await add('poster', '1');
  const refused = await press(stale, 'Check out', { 'var_3.quantity': '4', code: 'NOPE' });
  expect([refused.status, refused.form('update').values['var_5.quantity']]).toEqual([400, ['1']]);
  expect((await press(refused, 'Check out', { code: '' })).text).toContain('Subtotal $114.99');
});

test('what another tab adds after the review stays in the cart once the order is placed', async () => {
  const { add, review, open, row } = openShop();
  await add('mug', '1');
  const page = await review();
  await add('mug', '2');
  await add('bowl', '1');
  await page.submit('place');
  expect(row('orders', 'ord_2').lines).toMatchObject([{ variantId: 'var_2', quantity: 1 }]);
  expect((await open('/shop/cart')).form('update').values).toMatchObject({
    'var_2.quantity': ['2'],
    'var_3.quantity': ['1'],
  });
});

test.each([
  [5, 'Promotion TEN: 10% off the order', 'The offer “5% off Kitchen” cannot be combined with the code TEN'],
  [20, 'Promotion 20% off Kitchen', 'The code TEN cannot be combined with the offer “20% off Kitchen”'],
])(
  'with a sale of %i percent and a code, the cart says which applies and why the other does not',
  async (percentOff, used, why) => {
    const { add, must } = openShop();
    must('promotions.create', { title: 'Staff title', type: 'products', percentOff, collectionIds: ['col_1'] });
    const cart = await add('mug', '1');
    expect(cart.text).not.toContain('combined');
    const { text } = await cart.submit('update', { code: 'TEN' });
    expect(text).toContain(used);
    expect(text).toContain(why);
    expect(text).not.toContain('Staff title');
  },
);

test.each([
  [{ collectionIds: ['col_1'] }, 'It is for other products.'],
  [{ minimumQuantity: 3 }, 'It needs at least 3 eligible items.'],
  [{ minimumSubtotal: '50.00' }, 'It needs at least $50.00 of eligible items.'],
  [{ customerTag: 'vip' }, 'It is for certain customers'],
])('the cart says what a code with %j asks for', async (terms, why) => {
  const { add, must } = openShop();
  must('promotions.create', { title: 'More', type: 'order', percentOff: 30, code: 'MORE', ...terms });
  expect((await (await add('bowl', '1')).submit('update', { code: 'MORE' })).text).toContain(why);
});

test('a sale that this shopper has had once is explained at the review, and one for others is never named', async () => {
  const { add, must, review } = openShop();
  must('promotions.create', { title: 'Once', type: 'products', percentOff: 20, oncePerCustomer: true });
  must('promotions.create', { title: 'Trade', type: 'products', percentOff: 45, customerTag: 'trade' });
  await add('bowl', '1');
  await (await review()).submit('place');
  await add('bowl', '1');
  const { text } = await review();
  expect(text).toContain('The offer “20% off all products” can be used only once');
  expect(text).not.toContain('45%');
});

test('a refusal or a lost reply is told in the shop, in words for a shopper', async () => {
  const { add, review, must } = openShop([{ type: 'lost_reply', target: 'orders' }]);
  const pages = [await add('mug', 'two'), await (await add('mug', '4')).submit('update', { 'var_2.quantity': '-' })];
  pages.push(await review({ 'shippingAddress.postalCode': '' }));
  const order = await review();
  must('inventory.set', { id: 'inv_2', onHand: 1, reason: 'correction' });
  pages.push(await order.submit('place'));
  must('inventory.set', { id: 'inv_2', onHand: 5, reason: 'correction' });
  pages.push(await (await review()).submit('place'));
  expect(pages.map(({ status }) => status)).toEqual([400, 400, 400, 409, 504]);
  expect(pages[3].text).toContain('We have only 1 of Mug – Blue');
  for (const { html, text } of pages) {
    expect(html).toContain('class="shop-header"');
    expect(text.replace('Back to admin', '')).not.toMatch(/admin|saved|record|Warehouse|activity|var_|504|code:/i);
  }
});

test('goods that lie at two locations are bought in one order, which the admin ships as two parcels', async () => {
  const { add, review, must, open, row } = openShop();
  must('inventory.create', { variantId: 'var_2', locationId: 'loc_2', onHand: 2 });
  await add('mug', '7');
  expect((await (await review()).submit('place')).text).toContain('Your order is #1002');
  const order = await (await open('/admin/orders/ord_2')).submit('confirm');
  expect(order.text).toMatch(/5 at Warehouse 2 at Depot .*Ships from Warehouse and Depot/);
  for (const _ of [1, 2]) await (await open('/admin/orders/ord_2/ship')).submit('pack');
  expect(['shp_1', 'shp_2'].map((id) => row('shipments', id))).toMatchObject([
    { locationId: 'loc_1', lines: [{ quantity: 5 }] },
    { locationId: 'loc_2', lines: [{ quantity: 2 }] },
  ]);
});
