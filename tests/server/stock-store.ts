import { rows } from '../../server/engine/table.ts';
import { openStore } from './small-store.ts';

export const HOME = { street: '7 Oak Rd', city: 'Boise', region: 'ID', postalCode: '83710', country: 'US' };
export const TO_DEPOT = { originId: 'loc_1', destinationId: 'loc_2' };

/**
 * Adds hold_1 (1 bowl), trf_1 (a draft of 1 bowl), trf_2 (2 bowls in transit to the depot, as inv_4), and cus_2, who
 * has two addresses and no orders.
 */
export function addStockWork(state) {
  const { must, store } = openStore({ state });
  must('holds.create', { levelId: 'inv_3', quantity: 1, reference: 'Q-1' });
  for (const quantity of [1, 2]) must('transfers.create', { ...TO_DEPOT, lines: [{ variantId: 'var_3', quantity }] });
  must('transfers.send', { id: 'trf_2' });
  must('customers.create', {
    name: 'Zoe Ames',
    email: 'z@work.example',
    addresses: [HOME, { ...HOME, street: '8 Ash Rd' }],
  });
  return store.state;
}

/** Plausible inputs for the commands of holds, transfers and customers. */
export function stockInputs(state, pick) {
  const id = (kind) => pick(rows(state[kind]))?.id ?? 'gone_1';
  const quantity = () => pick([1, 1, 2, 20]);
  const variantId = () => pick(['var_2', 'var_3', 'var_3', id('variants')]);
  const lines = () => [{ variantId: variantId(), quantity: quantity() }];
  const email = () => `${pick(['ZOE', 'a', 'b', 'c'])}@mail.example`;
  const address = () => ({ ...HOME, street: pick(['1 A St', '1 a st', '2 B St']) });
  const makeDefault = pick([true, false]);
  const items = (kind) =>
    Array.from({ length: pick([1, 1, 2, 3]) }, () => pick(rows(state[kind]))).map((row) => ({
      id: row?.id ?? 'gone_1',
      version: row?.version,
    }));
  return {
    'inventory.bulkUpdate': () => ({ items: items('inventory'), safetyStock: quantity() }),
    'holds.bulkUpdate': () => ({
      items: items('holds'),
      ...pick([{ status: 'confirmed' }, { status: 'released' }, { expiresOn: '2027-04-01' }]),
    }),
    'customers.bulkUpdate': () => ({ items: items('customers'), [pick(['addTags', 'removeTags'])]: ['VIP', 'trade'] }),
    // Few names, so that the stock is not spread over ever more locations.
    'locations.create': () => ({ name: pick(['Annex', 'depot']), code: 'A' }),
    'locations.update': () => pick([{ code: 'w' }, { city: 'Ely' }, { city: 'Boise' }]),
    'inventory.update': () => ({ safetyStock: quantity() }),
    'holds.create': () => ({ levelId: id('inventory'), quantity: quantity(), reference: 'Q' }),
    'holds.update': () => ({ quantity: quantity(), expiresOn: pick(['2027-03-01', '2027-03-02', '2027-04-01']) }),
    'transfers.create': () => ({ originId: id('locations'), destinationId: id('locations'), lines: lines() }),
    'transfers.update': () => ({ lines: lines() }),
    'transfers.receive': () => ({
      lines: [{ variantId: variantId(), received: pick([0, 1, 1, 2]), lost: pick([0, 0, 1]) }],
    }),
    'customers.create': () => ({ name: 'Al', email: email(), addresses: pick([[], [address()]]) }),
    'customers.update': () => ({ email: email(), tags: pick([[], ['vip', 'VIP']]) }),
    'customers.addAddress': () => ({ address: address(), makeDefault }),
    'customers.updateAddress': () => ({ position: pick([1, 2]), address: address(), makeDefault }),
    'customers.removeAddress': () => ({ position: pick([1, 2]) }),
    'customers.merge': () => ({ duplicateId: id('customers') }),
  };
}
