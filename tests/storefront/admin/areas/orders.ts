import { startOrderWork } from '../../../server/order-work.ts';
import { openStore } from '../../../server/small-store.ts';

const setUp = openStore();
startOrderWork(setUp);
setUp.must('orders.create', { customerId: 'cus_1', lines: [{ variantId: 'var_5', quantity: 1 }] });

/** ord_2 is under way, with shp_1 sent and shp_2 packed. ord_1 and ord_3 are pending. */
export const ORDERS_UNDER_WAY = setUp.store.state;

const BOWLS = { customerId: 'cus_1', lines: ['var_5', 'var_3'], linesQuantity: ['1', '2'] };
const ELSEWHERE = {
  'shippingAddress.street': '9 Oak Lane',
  'shippingAddress.city': 'Boise',
  'shippingAddress.region': 'id',
  'shippingAddress.postalCode': '83702',
};

// biome-ignore format: one action to a line reads as a table
export const FORMS = [
  ['orders/new', 'create', BOWLS, 'ord_4', { total: 4999, shippingAddress: { city: 'Reno' } }],
  ['orders/new', 'create', { ...BOWLS, sendTo: 'other', ...ELSEWHERE }, 'ord_4', { shippingAddress: { region: 'ID', country: 'US' } }],
  ['orders/ord_1', 'confirm', {}, 'ord_1', { status: 'confirmed' }],
  ['orders/ord_1', 'cancel', { reason: 'Asked to' }, 'inv_3', { committed: 0 }],
  ['orders/ord_1', 'address', ELSEWHERE, 'ord_1', { shippingAddress: { street: '9 Oak Lane' } }],
  ['orders/ord_1', 'note', { note: 'Ring twice.' }, 'ord_1', { note: 'Ring twice.' }],
  ['orders/ord_1', 'move', { backorder: 'on' }, 'ord_1', { locationId: 'loc_2', lines: [{ backordered: 2 }, { backordered: 0 }] }],
  ['orders/ord_1/edit', 'save', { linesQuantity: ['4', '1'] }, 'ord_1', { total: 8999 }],
  ['orders/ord_2', 'allocate', {}, 'inv_2', { committed: 7 }],
  ['orders/ord_3', 'remove', {}, 'ord_3', null],
  ['orders/ord_2/ship', 'pack', {}, 'shp_3', { status: 'pending', lines: [{ quantity: 3 }], carrier: null }],
  ['shipments/shp_2', 'ship', { carrier: 'Northpost', trackingNumber: 'np 123 456' }, 'shp_2', { status: 'shipped', trackingNumber: 'NP123456' }],
  ['shipments/shp_1', 'deliver', { deliveredOn: 'March 2, 2027' }, 'shp_1', { status: 'delivered' }],
  ['shipments/shp_1', 'edit', { carrier: 'Northpost' }, 'shp_1', { carrier: 'Northpost', trackingNumber: 'PW123456' }],
  ['shipments/shp_2', 'remove', {}, 'shp_2', null],
].map((row) => [...row, ORDERS_UNDER_WAY]);
