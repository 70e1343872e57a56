import { describe, expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { availableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { searchActivity } from '../../../server/store/office/activity.ts';
import { resourceFor } from '../../../server/store/registry.ts';
import { ASSOCIATE, MARKETING, openStore, SMALL } from '../small-store.ts';

const ADDRESS = { street: '9 Oak Lane', city: 'Boise', region: 'ID', postalCode: '83702', country: 'US' };
const PARCEL = { carrier: 'Parcelwing', trackingNumber: 'PW123456' };
const mugs = (quantity) => [{ variantId: 'var_2', quantity }];

/** With ten blue mugs in the warehouse. */
function openShop(options) {
  const opened = openStore(options);
  const { must, row, store } = opened;
  must('inventory.set', { id: 'inv_2', onHand: 10, reason: 'correction' });
  const order = (lines, more) => must('orders.create', { customerId: 'cus_1', lines, ...more });
  return {
    ...opened,
    order,
    confirmed: (lines, more) => must('orders.confirm', { id: order(lines, more) }),
    ship: (orderId, more) => must('shipments.ship', { id: must('shipments.create', { orderId, ...more }), ...PARCEL }),
    shown: (id) => resourceFor('orders').present(store.state, id),
    /** On hand, committed and available, from a store whose invariants hold. */
    stock(id = 'inv_2') {
      expect(brokenInvariants(store.state)).toEqual([]);
      const level = row('inventory', id);
      return [level.onHand, level.committed, availableIn(level)].join('/');
    },
  };
}

describe('orders', () => {
  test('10 mugs; order 2; order 9; confirm and cancel the first', () => {
    const { order, shown, stock, codeOf, must, store } = openShop();
    const id = order(mugs(2));
    expect([shown(id).total, stock()]).toEqual(['25.00', '10/2/8']);
    expect(codeOf('orders.create', { customerId: 'cus_1', lines: mugs(9) })).toBe('INSUFFICIENT_STOCK');
    expect(rows(store.state.orders)).toHaveLength(2);
    must('orders.confirm', { id });
    must('orders.cancel', { id });
    expect([shown(id).fulfilmentStatus, stock()]).toEqual(['not_required', '10/0/10']);
  });

  test("a line's limit holds for a variant that is given twice", () => {
    const { send } = openShop();
    const twice = (second) => ({ customerId: 'cus_1', lines: [...mugs(9000), ...mugs(second)], backorder: true });
    expect(send('orders.create', twice(1001)).refusal.message).toContain('at most 10,000 units of Mug – Blue');
    expect(send('orders.create', twice(1000)).ok).toBe(true);
  });

  test('one short line refuses the whole order, also when it is short only with its twin', () => {
    const { send, stock } = openShop();
    const lines = [{ variantId: 'var_3', quantity: 1 }, ...mugs(6), ...mugs(5)];
    expect(send('orders.create', { customerId: 'cus_1', lines }).refusal.message).toBe(
      'Not enough stock at Warehouse. Mug – Blue: 11 needed, 10 available.',
    );
    expect(stock('inv_3')).toBe('10/2/8');
  });

  test('an order is priced with promotions, shipping and tax, and counts the use', () => {
    const state = { ...SMALL, shop: { ...SMALL.shop, taxPercent: 7.25, shippingRate: 695 } };
    const { must, order, shown, row } = openShop({ state });
    const offer = must('promotions.create', { title: 'Ten', type: 'order', percentOff: 10, code: 'TEN' });
    // 25.00 less 2.50, and 7.25% of 22.50 is 1.63.
    expect(shown(order(mugs(2), { codes: ['ten'] }))).toMatchObject({ discount: '2.50', tax: '1.63', total: '31.08' });
    expect(row('promotions', offer).usedCount).toBe(1);
  });

  test.each([
    [{ lines: [] }, 'lines'],
    [{ lines: mugs(0) }, 'lines.0.quantity'],
    [{ lines: [{ variantId: 'var_1', quantity: 1 }] }, 'lines.0.variantId'],
    [{ lines: [{ variantId: 'var_4', quantity: 1 }] }, 'lines.0.variantId'],
    [{ lines: [{ variantId: 'var_99', quantity: 1 }] }, 'lines.0.variantId'],
    [{ codes: ['NOPE'] }, 'codes'],
    [{ codes: ['USED'] }, 'codes'],
    [{ customerId: 'cus_9' }, 'customerId'],
    [{ shippingAddress: { ...ADDRESS, street: ' ' } }, 'shippingAddress.street'],
  ])('an order with %j is refused for its %s', (input, field) => {
    const { refusal } = openShop().send('orders.create', { customerId: 'cus_1', lines: mugs(1), ...input });
    expect(Object.keys(refusal.details.fields)).toEqual([field]);
  });

  test('a back order commits only what there is, and the rest once it arrives', () => {
    const { order, row, stock, must, codeOf } = openShop();
    const id = order(mugs(13), { backorder: true });
    expect([row('orders', id).lines[0].backordered, stock()]).toEqual([3, '10/10/0']);
    expect(codeOf('orders.allocate', { id })).toBe('INSUFFICIENT_STOCK');
    must('inventory.adjust', { id: 'inv_2', delta: 2, reason: 'received' });
    must('orders.allocate', { id });
    expect([row('orders', id).lines[0].backordered, stock()]).toEqual([1, '12/12/0']);
    must('orders.cancel', { id });
    expect(stock()).toBe('12/0/12');
  });

  test('moving an order moves its commitments, all or nothing', () => {
    const { order, must, codeOf, stock } = openShop();
    const depot = must('inventory.create', { variantId: 'var_2', locationId: 'loc_2', onHand: 3 });
    expect(codeOf('orders.move', { id: order(mugs(4)), locationId: 'loc_2' })).toBe('INSUFFICIENT_STOCK');
    must('orders.move', { id: order(mugs(2)), locationId: 'loc_2' });
    expect([stock(), stock(depot)]).toEqual(['10/4/6', '3/2/1']);
  });

  test('the address changes until something ships, and the customer keeps theirs', () => {
    const { confirmed, must, row, ship, codeOf } = openShop();
    const id = confirmed(mugs(2));
    must('orders.changeAddress', { id, shippingAddress: { ...ADDRESS, region: 'id' } });
    expect([row('orders', id).shippingAddress, row('customers', 'cus_1').addresses[0].city]).toEqual([ADDRESS, 'Reno']);
    ship(id, { lines: mugs(1) });
    expect(codeOf('orders.changeAddress', { id, shippingAddress: ADDRESS })).toBe('CONFLICT');
    expect(codeOf('orders.cancel', { id })).toBe('CONFLICT');
  });

  test('only your own order can be deleted, and only while nothing refers to it', () => {
    const { confirmed, must, codeOf, stock, row } = openShop({ actor: ASSOCIATE });
    const offer = must('promotions.create', { title: 'Ten', type: 'order', percentOff: 10 });
    const id = confirmed(mugs(2));
    const pending = must('shipments.create', { orderId: id });
    expect([codeOf('orders.delete', { id: 'ord_1' }), codeOf('orders.delete', { id })]).toEqual([
      'POLICY_REJECTED',
      'CONFLICT',
    ]);
    must('shipments.delete', { id: pending });
    must('orders.delete', { id });
    expect([stock(), row('promotions', offer).usedCount]).toEqual(['10/0/10', 0]);
  });

  test('checkout finds a customer in any letter case, adds a new one, and ships from where the stock is', () => {
    const { must, row, codeOf, store } = openShop();
    must('inventory.create', { variantId: 'var_2', locationId: 'loc_2', onHand: 20 });
    const buyer = (email, quantity) => ({ email, name: 'Someone', shippingAddress: ADDRESS, lines: mugs(quantity) });
    expect(row('orders', must('orders.checkout', buyer('ZOE@mail.example', 11)))).toMatchObject({
      customerId: 'cus_1',
      locationId: 'loc_2',
      shippingAddress: ADDRESS,
    });
    expect(codeOf('orders.checkout', buyer('new@mail.example', 20))).toBe('INSUFFICIENT_STOCK');
    expect(rows(store.state.customers)).toHaveLength(1);
    expect(row('orders', must('orders.checkout', buyer('new@mail.example', 1))).customerId).toBe('cus_2');
  });

  test("the activity log shows an order's amounts as money", () => {
    const { order, store } = openShop();
    const id = order(mugs(2));
    const { fields } = searchActivity(store, {})[0].changes.find((change) => change.id === id);
    expect(Object.fromEntries(fields.map(({ field, after }) => [field, after]))).toMatchObject({
      subtotal: '$25.00',
      tax: '$0.00',
      lines: expect.stringContaining('unit price $12.50'),
    });
  });

  test('marketing may neither enter nor ship orders', () => {
    const { codeOf } = openStore({ actor: MARKETING });
    expect([codeOf('orders.confirm', { id: 'ord_1' }), codeOf('shipments.create', { orderId: 'ord_1' })]).toEqual([
      'FORBIDDEN',
      'FORBIDDEN',
    ]);
  });
});

describe('shipments', () => {
  test('stock moves when a parcel leaves, and the order is delivered with its last parcel', () => {
    const { confirmed, must, stock, shown, ship, store } = openShop();
    const orderId = confirmed(mugs(3));
    const first = must('shipments.create', { orderId, lines: mugs(1) });
    expect([stock(), shown(orderId).status]).toEqual(['10/3/7', 'confirmed']);
    must('shipments.ship', { id: first, ...PARCEL });
    must('shipments.deliver', { id: first });
    expect([stock(), shown(orderId).status, shown(orderId).fulfilmentStatus]).toEqual([
      '9/2/7',
      'partly_shipped',
      'partly_fulfilled',
    ]);
    const second = ship(orderId);
    expect([stock(), shown(orderId).status, labelOf(store.state, second)]).toEqual(['7/0/7', 'shipped', '#1002-S2']);
    must('shipments.deliver', { id: second });
    expect(shown(orderId)).toMatchObject({ status: 'delivered', deliveredAt: store.state.now });
  });

  test('never more than remains on a line, pending shipments included', () => {
    const { confirmed, must, codeOf } = openShop();
    const orderId = confirmed(mugs(3));
    must('shipments.create', { orderId, lines: mugs(2) });
    expect(codeOf('shipments.create', { orderId, lines: mugs(2) })).toBe('VALIDATION');
    expect(codeOf('shipments.create', { orderId, lines: [{ variantId: 'var_3', quantity: 1 }] })).toBe('VALIDATION');
    must('shipments.create', { orderId });
    expect(codeOf('shipments.create', { orderId })).toBe('CONFLICT');
  });

  test('confirmed, then tracked and shipped, then delivered, in that order', () => {
    const { must, send, codeOf, row } = openShop();
    expect(codeOf('shipments.create', { orderId: 'ord_1' })).toBe('CONFLICT');
    const id = must('shipments.create', { orderId: must('orders.confirm', { id: 'ord_1' }) });
    expect(send('shipments.deliver', { id }).refusal.details.legalNextStates).toEqual(['shipped']);
    expect(Object.keys(send('shipments.ship', { id }).refusal.details.fields)).toEqual(['carrier', 'trackingNumber']);
    must('shipments.ship', { id, carrier: 'Northpost', trackingNumber: 'np 1234 5678' });
    expect(row('shipments', id).trackingNumber).toBe('NP12345678');
    expect([codeOf('shipments.ship', { id }), codeOf('shipments.delete', { id })]).toEqual(['CONFLICT', 'CONFLICT']);
  });

  test('units on back order ship only from stock, and another location sends those first', () => {
    const { confirmed, must, codeOf, ship, stock, row } = openShop();
    const depot = must('inventory.create', { variantId: 'var_2', locationId: 'loc_2', onHand: 5 });
    const orderId = confirmed(mugs(12), { backorder: true });
    expect(codeOf('shipments.create', { orderId })).toBe('INSUFFICIENT_STOCK');
    ship(orderId, { lines: mugs(3), locationId: 'loc_2' });
    expect([stock(), stock(depot), row('orders', orderId).lines[0].backordered]).toEqual(['10/9/1', '2/0/2', 0]);
  });

  test('cancelling discards pending shipments', () => {
    const { confirmed, must, store, stock } = openShop();
    const id = confirmed(mugs(2));
    must('shipments.create', { orderId: id });
    must('orders.cancel', { id });
    expect([rows(store.state.shipments), stock()]).toEqual([[], '10/0/10']);
  });

  test('a delivery lies between shipping and today, and correcting its day corrects the order', () => {
    const shop = openShop();
    const id = shop.ship(shop.confirmed(mugs(1)));
    const { must, codeOf, row } = openStore({ state: { ...shop.store.state, now: '2027-03-09T14:00:00.000Z' } });
    for (const deliveredOn of ['2027-03-01', '2027-03-10', '2027-02-30'])
      expect(codeOf('shipments.deliver', { id, deliveredOn })).toBe('VALIDATION');
    must('shipments.deliver', { id, deliveredOn: '2027-03-05' });
    must('shipments.update', { id, deliveredOn: '2027-03-04' });
    expect(row('orders', 'ord_2').deliveredAt).toBe('2027-03-04T18:00:00.000Z');
  });
});
