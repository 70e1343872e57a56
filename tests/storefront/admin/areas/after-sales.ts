import { addAfterSales, writeAfterSales } from '../../../server/after-sales-store.ts';
import { SMALL } from '../../../server/small-store.ts';

const state = addAfterSales(SMALL);

// biome-ignore format: one action to a line reads as a table
const ROWS = [
  ['payments/new?order=ord_2', 'create', { amount: '$10', method: 'bank_transfer', reference: ' tx-1 ' }, 'pay_3', { amount: 1000, method: 'bank_transfer', reference: 'TX-1' }],
  ['payments/pay_1', 'refund', { amount: '12.5', note: 'Chipped' }, 'ref_2', { amount: 1250, note: 'Chipped' }],
  ['payments/pay_2', 'complete', {}, 'pay_2', { status: 'completed' }],
  ['payments/pay_2', 'fail', {}, 'pay_2', { status: 'failed' }],
  ['payments/pay_2', 'remove', {}, 'pay_2', null],
  ['refunds/ref_1', 'complete', {}, 'ref_1', { status: 'completed' }],
  ['refunds/ref_1', 'fail', {}, 'pay_1', { refunded: 0 }],
  ['returns/new?order=ord_2', 'create', { 'units.var_5': '2', reason: 'faulty', fileIds: 'file_1' }, 'ret_5', { lines: [{ variantId: 'var_5', quantity: 2 }], fileIds: ['file_1'] }],
  ['returns/ret_1', 'save', { note: 'Called.', fileIds: 'file_1' }, 'ret_1', { note: 'Called.', fileIds: ['file_1'] }],
  ['returns/ret_1', 'approve', {}, 'ret_1', { status: 'approved' }],
  ['returns/ret_1', 'reject', { reason: 'final_sale' }, 'ret_1', { status: 'rejected', rejection: 'final_sale' }],
  ['returns/ret_2', 'ship', {}, 'ret_2', { status: 'in_transit', note: 'Chipped' }],
  ['returns/ret_2', 'cancel', {}, 'ret_2', { status: 'cancelled' }],
  ['returns/ret_3', 'receive', {}, 'ret_3', { status: 'received' }],
  ['returns/ret_4', 'complete', { 'quarantine.var_3': '1', 'scrap.var_3': '0' }, 'inv_3', { onHand: 6, qualityControl: 1 }],
  ['claims/new?order=ord_2', 'create', { problem: 'Cracked.' }, 'clm_3', { variantId: 'var_3', quantity: 1, months: 12 }],
  ['claims/clm_1', 'approve', {}, 'clm_1', { status: 'approved' }],
  ['claims/clm_1', 'deny', { reason: 'cover_ended' }, 'clm_1', { status: 'denied', denial: 'cover_ended' }],
  ['claims/clm_2', 'complete', { resolution: 'repair' }, 'clm_2', { status: 'completed', resolution: 'repair' }],
];

export const FORMS = ROWS.map((row) => [...row, state]);

export const writeText = (must, text) => writeAfterSales(must, { text });
