import { expect, test } from 'vitest';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { balanceOf } from '../../../server/store/payments/lookups.ts';
import { openVisitor } from '../../storefront/visitor.ts';
import { faultsInBooks } from '../books.ts';
import { openStore, SMALL } from '../small-store.ts';

const TAXED = { ...SMALL, shop: { ...SMALL.shop, taxPercent: 10, shippingRate: 500 } };
const [MUG, BOWL, POSTER] = ['var_2', 'var_3', 'var_5'];
const linesOf = (wanted) => Object.entries(wanted).map(([variantId, quantity]) => ({ variantId, quantity }));

/** A store with tax and shipping, in which `place` makes ord_2. Each edit must leave the books sound. */
function openShop() {
  const shop = openStore({ state: TAXED });
  const { must, row, send, store } = shop;
  return {
    ...shop,
    place: (wanted, more) => must('orders.create', { customerId: 'cus_1', lines: linesOf(wanted), ...more }),
    refusalOf: (wanted, more) => send('orders.changeLines', { id: 'ord_2', lines: linesOf(wanted), ...more }).refusal,
    balance: () => balanceOf(store.state, row('orders', 'ord_2')),
    edit(wanted, more) {
      must('orders.changeLines', { id: 'ord_2', lines: linesOf(wanted), ...more });
      expect([...faultsInBooks(store.state), ...brokenInvariants(store.state)]).toEqual([]);
      return row('orders', 'ord_2');
    },
  };
}

test("stock and tax follow an edit, and only a new item takes today's price", () => {
  const { place, edit, must, row } = openShop();
  place({ [BOWL]: 3, [POSTER]: 1 });
  for (const id of [MUG, BOWL]) must('variants.update', { id, price: '30.00' });
  expect(edit({ [BOWL]: 1, [MUG]: 2 })).toMatchObject({
    lines: [
      { sku: 'MUG-B', quantity: 2, unitPrice: 3000 },
      { sku: 'BOWL', quantity: 1, unitPrice: 2000 },
    ],
    subtotal: 8000,
    tax: 800,
    total: 9300,
  });
  expect(['inv_2', 'inv_3'].map((id) => row('inventory', id).committed)).toEqual([2, 3]);
});

test('added units need stock or a back order, and those on back order are the first to go', () => {
  const { place, edit, refusalOf, row } = openShop();
  place({ [MUG]: 4 });
  expect(refusalOf({ [MUG]: 8 }).code).toBe('INSUFFICIENT_STOCK');
  expect(edit({ [MUG]: 8 }, { backorder: true }).lines[0].backordered).toBe(3);
  expect(edit({ [MUG]: 6 }).lines[0].backordered).toBe(1);
  expect([edit({ [MUG]: 2 }).lines[0].backordered, row('inventory', 'inv_2').committed]).toEqual([0, 2]);
});

test('an order keeps a used-up code while it qualifies, and takes no sale that began later', () => {
  const { place, edit, must, row } = openShop();
  const terms = { type: 'order', percentOff: 10, minimumSubtotal: '40.00', usageLimit: 1, oncePerCustomer: true };
  const id = must('promotions.create', { title: 'Ten', code: 'TEN', ...terms });
  place({ [BOWL]: 2 }, { codes: ['TEN'] });
  must('promotions.create', { title: 'Half', type: 'products', percentOff: 50 });
  expect(edit({ [BOWL]: 3 })).toMatchObject({ discount: 600, tax: 540, total: 6440, promotionIds: [id] });
  expect(edit({ [BOWL]: 1 })).toMatchObject({ discount: 0, promotionIds: [] });
  expect(row('promotions', id).usedCount).toBe(0);
  expect(edit({ [BOWL]: 2 }, { codes: ['ten'] }).discount).toBe(400);
});

test('an order that grows earns a sale that ran when it was placed', () => {
  const { place, edit, must } = openShop();
  const id = must('promotions.create', { title: 'Bulk', type: 'order', amountOff: '5.00', minimumQuantity: 3 });
  place({ [BOWL]: 1 });
  must('promotions.end', { id });
  expect(edit({ [BOWL]: 3 }).discount).toBe(500);
});

test('the balance follows edits of a paid order, down and up again', () => {
  const { place, edit, must, balance } = openShop();
  const orderId = place({ [BOWL]: 2 });
  const id = must('payments.create', { orderId, amount: '49.00', method: 'card' });
  must('payments.complete', { id });
  edit({ [BOWL]: 3 });
  expect(balance()).toMatchObject({ outstanding: 2200, toRefund: 0 });
  edit({ [BOWL]: 1 });
  expect(balance()).toMatchObject({ outstanding: 0, toRefund: 2200 });
  must('payments.refund', { id, amount: '22.00' });
  expect(balance()).toMatchObject({ outstanding: 0, toRefund: 0 });
  edit({ [BOWL]: 2 });
  expect(balance()).toMatchObject({ outstanding: 2200, toRefund: 0 });
});

test('an item that is no longer on sale may stay or shrink, but not grow', () => {
  const { place, edit, refusalOf, must } = openShop();
  place({ [MUG]: 2 });
  must('variants.update', { id: MUG, offered: false });
  expect(refusalOf({ [MUG]: 3 }).message).toContain('not on sale');
  expect(edit({ [MUG]: 1, [BOWL]: 1 }).subtotal).toBe(3250);
});

test('packed units stay, and nothing changes once a parcel has left', () => {
  const { place, edit, refusalOf, must } = openShop();
  const orderId = place({ [BOWL]: 3 });
  must('orders.confirm', { id: orderId });
  const id = must('shipments.create', { orderId, lines: linesOf({ [BOWL]: 2 }) });
  expect(refusalOf({ [BOWL]: 1 }).message).toContain('holds 2 units of Bowl');
  edit({ [BOWL]: 4 });
  must('shipments.ship', { id, carrier: 'Parcelwing', trackingNumber: 'PW123456' });
  expect(refusalOf({ [BOWL]: 5 }).message).toContain('can no longer change');
});

test('a preview shows the new total and saves nothing, and is dropped once the order has changed', async () => {
  const { open, store, must } = openVisitor();
  const page = await open('/admin/orders/ord_1/edit');
  const preview = await page.submit('preview', { linesQuantity: ['1', '1'] });
  expect(preview.text).toMatch(/After saving.*Total \$29\.99.*Now.*Total \$69\.97/);
  expect(store.journal).toEqual([]);
  must('orders.changeLines', { id: 'ord_1', lines: linesOf({ [BOWL]: 4 }) });
  expect((await preview.submit('save')).status).toBe(412);
  expect((await open(preview.path)).form('save').values.linesQuantity).toEqual(['4']);
});
