import { eventOf } from '../../server/engine/faults.ts';
import { Store } from '../../server/engine/store.ts';
import { get, Transaction } from '../../server/engine/transaction.ts';
import { moveStock } from '../../server/store/inventory/movements.ts';
import { ROLE_NAMES } from '../../server/store/office/roles.ts';
import { commandNamed, emptyState } from '../../server/store/registry.ts';
import { findAny } from '../../server/store/state.ts';

export const NOW = '2027-03-02T14:00:00.000Z';
export const [OWNER, ASSOCIATE, QUALITY, WAREHOUSE, MARKETING] = [1, 2, 3, 4, 5].map((number) => `staff_${number}`);

/**
 * A store in Central Time, with no tax or shipping, small enough to work out by hand.
 *
 *   prod_1 Mug, in col_1   var_1 Red 12.50, not offered   inv_1: 0
 *                          var_2 Blue 12.50               inv_2: 5, at count version 12
 *   prod_2 Bowl            var_3 20.00                    inv_3: 10, of which 2 are committed to ord_1
 *   prod_3 Vase, a draft   var_4 30.00                    not stocked
 *   prod_4 Poster          var_5 9.99                     untracked; 3 are in ord_1
 *
 * Also: an empty col_2, cus_1 (vip), promo_1 (code USED, in ord_1), thr_1, file_1 (the mug's photo), file_2, pol_1.
 */
function build() {
  const shop = { name: 'Test Shop', domain: 'shop.example', timeZone: 'America/Chicago', currency: 'USD' };
  const tx = new Transaction(emptyState({ ...shop, taxPercent: 0, shippingRate: 0 }, NOW), OWNER);
  const run = (name, input) => commandNamed(name).run(tx, commandNamed(name).input.parse(input));
  for (const role of ROLE_NAMES) tx.insert('staff', { name: `Sam ${role}`, email: `${role}@shop.example`, role });
  for (const name of ['Warehouse', 'Depot']) tx.insert('locations', { name, code: name[0], city: 'Reno' });
  const picture = { shape: 'mug', color: 'Red', pattern: 'plain', backdrop: 0 };
  tx.insert('files', {
    name: 'mug.webp',
    mediaType: 'image/webp',
    content: { type: 'picture', picture },
    uploadedBy: OWNER,
  });
  run('files.create', { name: 'notes.txt', text: 'Wrap twice.' });
  for (const title of ['Kitchen', 'Empty']) run('collections.create', { title });
  run('products.create', {
    title: 'Mug',
    status: 'active',
    collectionIds: ['col_1'],
    optionNames: ['Color'],
    imageIds: ['file_1'],
    tags: ['gift'],
    variants: [
      { options: ['Red'], sku: 'MUG-R', price: '12.50', offered: false, imageId: 'file_1' },
      { options: ['Blue'], sku: 'MUG-B', price: '12.50' },
    ],
  });
  run('products.create', { title: 'Bowl', status: 'active', variants: [{ sku: 'BOWL', price: '20.00' }] });
  run('products.create', { title: 'Vase', variants: [{ sku: 'VASE', price: '30.00' }] });
  run('products.create', { title: 'Poster', status: 'active', variants: [{ price: '9.99', tracked: false }] });
  for (const [variantId, onHand] of Object.entries({ var_1: 0, var_2: 5, var_3: 10 })) {
    run('inventory.create', { variantId, locationId: 'loc_1', onHand });
  }
  tx.update('inventory', 'inv_2', { countVersion: 12 });
  run('promotions.create', { title: 'Used', type: 'free_shipping', code: 'USED', oncePerCustomer: true });
  tx.update('promotions', 'promo_1', { usedCount: 1 });
  const address = { street: '1 Elm St', city: 'Reno', region: 'NV', postalCode: '89501', country: 'US' };
  tx.insert('customers', {
    name: 'Zoë Ames',
    email: 'zoe@mail.example',
    phone: '',
    addresses: [address],
    tags: ['vip'],
    marketingConsent: false,
    note: '',
  });
  tx.insert('orders', {
    number: 1001,
    customerId: 'cus_1',
    status: 'pending',
    locationId: 'loc_1',
    shippingAddress: address,
    lines: [
      {
        variantId: 'var_3',
        title: 'Bowl',
        sku: 'BOWL',
        quantity: 2,
        shipped: 0,
        backordered: 0,
        unitPrice: 2000,
        discount: 0,
      },
      {
        variantId: 'var_5',
        title: 'Poster',
        sku: '',
        quantity: 3,
        shipped: 0,
        backordered: 0,
        unitPrice: 999,
        discount: 0,
      },
    ],
    subtotal: 6997,
    discount: 0,
    shipping: 0,
    tax: 0,
    total: 6997,
    promotionIds: ['promo_1'],
    note: '',
    placedBy: OWNER,
    shippedAt: null,
    deliveredAt: null,
  });
  moveStock(tx, 'inv_3', { reason: 'ordered', changes: { committed: 2 }, orderId: 'ord_1' });
  tx.insert('threads', { subject: 'Where is my bowl?', archived: false });
  tx.insert('messages', {
    threadId: 'thr_1',
    status: 'received',
    fromName: 'Zoë Ames',
    from: 'zoe@mail.example',
    to: 'help@shop.example',
    body: 'Any news?',
    attachmentIds: [],
  });
  tx.insert('policies', { title: 'Refunds', body: 'Ask first.' });
  return tx.state;
}

export const SMALL = build();

/** The state with one record changed past every rule. */
export function edited(state, kind, id, changes) {
  const tx = new Transaction(state, OWNER);
  tx.update(kind, id, changes);
  return tx.state;
}

export function openStore({ actor = OWNER, faults = [], state = SMALL } = {}) {
  const store = new Store(state, actor, faults.map(eventOf));
  /** Sends the record's current version, unless `extra` says otherwise. */
  const send = (command, input, extra = {}) =>
    store.dispatch({ command, input, version: findAny(store.state, input.id ?? '')?.version, ...extra });
  return {
    store,
    send,
    /** For set-up: the command's result, or its refusal thrown. */
    must(command, input) {
      const outcome = send(command, input);
      if (!outcome.ok) throw outcome.refusal;
      return outcome.result;
    },
    codeOf: (command, input, extra) => send(command, input, extra).refusal?.code ?? 'ok',
    row: (kind, id) => get(store.state, kind, id),
  };
}

/** A colleague who reprices the blue mug to 14.00. */
export const REPRICING = {
  type: 'colleague',
  target: 'var_2',
  actor: MARKETING,
  steps: [{ command: 'variants.update', input: { id: 'var_2', price: '14.00' } }],
};
