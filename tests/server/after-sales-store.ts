import { rows } from '../../server/engine/table.ts';
import { openStore } from './small-store.ts';

/**
 * The small store, and ord_2: 5 bowls and 4 posters for 139.96, delivered on March 2, 2027. With `withCases`, also:
 *
 *   pay_1, 100.00, completed, with ref_1, 5.00, pending; pay_2, 9.96, pending
 *   ret_1 to ret_4, each of one bowl: requested, approved, in transit and received
 *   clm_1 and clm_2, each on one poster: submitted and approved
 *
 * `text` is written wherever a user can write.
 */
export function addAfterSales(state, { withCases = true, text = 'Chipped' } = {}) {
  const shop = openStore({ state });
  writeAfterSales(shop.must, { withCases, text });
  return shop.store.state;
}

export function writeAfterSales(must, { withCases = true, text }) {
  const lines = Object.entries({ var_3: 5, var_5: 4 }).map(([variantId, quantity]) => ({ variantId, quantity }));
  const orderId = must('orders.create', { customerId: 'cus_1', lines });
  must('orders.confirm', { id: orderId });
  const parcel = must('shipments.create', { orderId, carrier: 'Parcelwing', trackingNumber: 'PW900900' });
  for (const verb of ['ship', 'deliver']) must(`shipments.${verb}`, { id: parcel });
  if (!withCases) return;
  const paid = must('payments.create', { orderId, amount: '100.00', method: 'card', reference: text });
  must('payments.complete', { id: paid });
  must('payments.refund', { id: paid, amount: '5.00', note: text });
  must('payments.create', { orderId, amount: '9.96', method: 'cash' });
  for (const stages of [0, 1, 2, 3]) {
    const request = { orderId, lines: [{ variantId: 'var_3', quantity: 1 }], reason: 'faulty', comment: text };
    const id = must('returns.create', request);
    for (const verb of ['approve', 'ship', 'receive'].slice(0, stages)) must(`returns.${verb}`, { id, note: text });
  }
  const claims = [1, 2].map(() => must('claims.create', { orderId, variantId: 'var_5', problem: text }));
  must('claims.approve', { id: claims[1], note: text });
}

/** Plausible inputs for random sequences of commands. */
export function afterSalesInputs(state, pick) {
  const id = (kind) => pick(rows(state[kind]))?.id ?? 'gone_1';
  const item = () => ({ variantId: pick(['var_3', 'var_3', 'var_5', 'var_2']), quantity: pick([1, 1, 1, 2, 9]) });
  const files = () => ({ fileIds: pick([[], [id('files')]]) });
  return {
    'payments.create': () => ({
      orderId: id('orders'),
      amount: pick(['0.00', '5.00', '12.50', '99.99']),
      method: 'card',
    }),
    'payments.refund': () => ({ amount: pick(['0.01', '5.00', '12.50', '95.00']) }),
    'returns.create': () => ({
      orderId: id('orders'),
      lines: [item()],
      reason: 'other',
      locationId: id('locations'),
      ...files(),
    }),
    'returns.update': () => ({ note: pick(['a', 'b']), ...files() }),
    'returns.reject': () => ({ reason: 'other' }),
    'returns.complete': () => ({
      dispositions: [
        { variantId: pick(['var_3', 'var_3', 'var_5']), disposition: pick(['restock', 'quarantine', 'scrap']) },
      ],
    }),
    'claims.create': () => ({ orderId: id('orders'), ...item(), problem: 'Cracked', ...files() }),
    'claims.deny': () => ({ reason: 'other' }),
    'claims.complete': () => ({ resolution: pick(['repair', 'replacement', 'refund']) }),
  };
}
