import { openStore, SMALL } from '../../../server/small-store.ts';
import { addStockWork } from '../../../server/stock-store.ts';

const state = addStockWork(SMALL);
const withoutDepot = openStore();
withoutDepot.must('locations.close', { id: 'loc_2' });

// biome-ignore format: one action to a line reads as a table
const ROWS = [
  ['inventory/inv_2', 'hold', { reference: 'Q-2', quantity: '2', expiresOn: 'March 20, 2027' }, 'hold_2', { quantity: 2, expiresOn: '2027-03-20' }],
  ['inventory/inv_2', 'safety', { safetyStock: '3' }, 'inv_2', { safetyStock: 3 }],
  ['inventory', 'safety', { selected: ['inv_1:1', 'inv_2:1'], safetyStock: '4' }, 'inv_2', { safetyStock: 4 }],
  ['locations', 'create', { name: 'East Store', code: 'east' }, 'loc_3', { name: 'East Store', code: 'EAST', city: '' }],
  ['locations/loc_2', 'save', { name: 'Annex' }, 'loc_2', { name: 'Annex', code: 'D', city: 'Reno' }],
  ['holds', 'extend', { selected: 'hold_1:1', expiresOn: 'April 1, 2027' }, 'hold_1', { expiresOn: '2027-04-01' }],
  ['holds', 'confirm', { selected: 'hold_1:1' }, 'hold_1', { status: 'confirmed' }],
  ['holds', 'release', { selected: 'hold_1:1' }, 'inv_3', { held: 0 }],
  ['customers', 'tags', { selected: ['cus_1:1', 'cus_2:1'], tags: 'VIP, trade' }, 'cus_1', { tags: ['vip', 'trade'] }],
  ['customers', 'tags', { selected: 'cus_1:1', change: 'remove', tags: 'VIP' }, 'cus_1', { tags: [] }],
  ['holds/hold_1', 'save', { quantity: '3' }, 'inv_3', { held: 3 }],
  ['holds/hold_1', 'confirm', {}, 'hold_1', { status: 'confirmed' }],
  ['holds/hold_1', 'release', {}, 'inv_3', { held: 0 }],
  ['transfers/new?level=inv_2', 'create', { linesQuantity: '4' }, 'trf_3', { destinationId: 'loc_2', lines: [{ variantId: 'var_2', quantity: 4 }] }],
  ['transfers/trf_1/edit', 'save', { linesQuantity: '2' }, 'trf_1', { lines: [{ quantity: 2 }] }],
  ['transfers/trf_1', 'send', {}, 'inv_4', { incoming: 3 }],
  ['transfers/trf_2', 'receive', { 'lines.0.received': '1' }, 'inv_4', { onHand: 1, incoming: 1 }],
  ['transfers/trf_2', 'cancel', {}, 'inv_3', { onHand: 10 }],
  ['customers/new', 'create', { name: 'Al', email: 'al@mail.example' }, 'cus_3', { name: 'Al', addresses: [] }],
  ['customers/cus_1', 'save', { phone: '555 0100' }, 'cus_1', { phone: '555 0100', tags: ['vip'] }],
  ['customers/cus_1', 'addAddress', { 'address.street': '2 B St', 'address.city': 'Ely', 'address.region': 'nv', 'address.postalCode': '89301', makeDefault: 'on' }, 'cus_1', { addresses: [{ region: 'NV', city: 'Ely' }, { city: 'Reno' }] }],
  ['customers/cus_2', 'remove', {}, 'cus_2', null],
  ['customers/cus_2/address?position=2', 'save', { makeDefault: 'on' }, 'cus_2', { addresses: [{ street: '8 Ash Rd' }, { street: '7 Oak Rd' }] }],
  ['customers/cus_2/address?position=1', 'remove', {}, 'cus_2', { addresses: [{ street: '8 Ash Rd' }] }],
  ['customers/cus_2/merge?duplicate=cus_1', 'merge', {}, 'ord_1', { customerId: 'cus_2' }],
];

export const FORMS = [
  ...ROWS.map((row) => [...row, state]),
  ['locations/loc_2', 'close', {}, 'loc_2', { closed: true }, SMALL],
  ['locations/loc_2', 'reopen', {}, 'loc_2', { closed: false }, withoutDepot.store.state],
];

export function writeText(must, text) {
  must('locations.update', { id: 'loc_2', name: text, city: text });
}
