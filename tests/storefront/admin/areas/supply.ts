import { SMALL } from '../../../server/small-store.ts';
import { addSupply, writeSupply } from '../../../server/supply-store.ts';

const state = addSupply(SMALL);
const line = (variantId, quantity, unitCost = 400) => ({ variantId, quantity, unitCost });

// biome-ignore format: one action to a line reads as a table
export const FORMS = [
  ['suppliers/new', 'create', { name: 'Loom', email: 'A@loom.example', minimumOrder: '$1,000' }, 'sup_3', { email: 'a@loom.example', minimumOrder: 100_000, paymentTerms: 'net_30' }],
  ['suppliers/sup_1', 'save', { accountNumber: '12 34' }, 'sup_1', { accountNumber: '12 34', minimumOrder: 5000, leadTimeDays: 14 }],
  ['suppliers/sup_2', 'remove', {}, 'sup_2', null],
  ['supplier-items/new?supplierId=sup_2', 'create', { variantId: 'var_3', unitCost: '7' }, 'item_2', { supplierId: 'sup_2', unitCost: 700, reorderPoint: null }],
  ['supplier-items/item_1', 'save', { reorderPoint: '', targetStock: '' }, 'item_1', { casePack: 6, reorderPoint: null, targetStock: null }],
  ['supplier-items/item_1', 'remove', {}, 'item_1', null],
  ['purchase-orders/new?supplierId=sup_1', 'create', { lines: 'var_2', linesQuantity: '12' }, 'po_6', { status: 'draft', lines: [line('var_2', 12)] }],
  ['purchase-orders/po_1/edit', 'save', { 'rows.0.quantity': '0' }, 'po_1', { lines: [] }],
  ['purchase-orders/po_2/edit', 'save', { 'rows.0.quantity': '18' }, 'po_2', { lines: [line('var_2', 18)] }],
  ['purchase-orders/po_5/edit', 'save', { 'rows.0.unitCost': '4.4', expectedOn: 'April 1, 2027' }, 'po_5', { expectedOn: '2027-04-01', lines: [{ ...line('var_2', 10, 440), received: 4 }] }],
  ['purchase-orders/po_1', 'submit', {}, 'po_1', { status: 'pending_approval' }],
  ['purchase-orders/po_1', 'remove', {}, 'po_1', null],
  ['purchase-orders/po_2', 'approve', {}, 'po_2', { status: 'approved', approvedBy: 'staff_1' }],
  ['purchase-orders/po_3', 'reopen', {}, 'po_3', { status: 'draft', approvedBy: null }],
  ['purchase-orders/po_3', 'send', {}, 'inv_2', { incoming: 30 }],
  ['purchase-orders/po_4', 'cancel', {}, 'inv_2', { incoming: 10 }],
  ['purchase-orders/po_4/receive', 'receive', { 'lines.0.received': '3', 'lines.0.short': '1' }, 'po_4', { lines: [{ received: 3, damaged: 0, short: 1 }] }],
  ['purchase-orders/po_5', 'putAway', {}, 'inv_2', { onHand: 9, incoming: 16 }],
  ['receipts/rcpt_1', 'remove', {}, 'po_5', { status: 'sent' }],
  ['bills-of-materials/new?from=bom_1', 'create', { variantId: 'var_4', parts: 'var_3', partsQuantity: '3' }, 'bom_3', { parts: [{ variantId: 'var_3', quantity: 3 }] }],
  ['bills-of-materials/bom_2', 'save', { parts: 'var_2', partsQuantity: '4' }, 'bom_2', { parts: [{ variantId: 'var_2', quantity: 4 }] }],
  ['bills-of-materials/bom_1', 'save', { note: 'Wrap.' }, 'bom_1', { note: 'Wrap.' }],
  ['bills-of-materials/bom_2', 'activate', {}, 'bom_1', { status: 'obsolete' }],
  ['bills-of-materials/bom_1', 'retire', {}, 'bom_1', { status: 'obsolete' }],
  ['bills-of-materials/bom_2', 'remove', {}, 'bom_2', null],
  ['work-orders/new?billId=bom_1', 'create', { quantity: '5' }, 'wo_3', { billId: 'bom_1', quantity: 5 }],
  ['work-orders/wo_1', 'save', { locationId: 'loc_2' }, 'wo_1', { locationId: 'loc_2', quantity: 3 }],
  ['work-orders/wo_1', 'start', {}, 'wo_1', { status: 'in_progress' }],
  ['work-orders/wo_1', 'cancel', {}, 'wo_1', { status: 'cancelled' }],
  ['work-orders/wo_1', 'remove', {}, 'wo_1', null],
  ['work-orders/wo_2', 'complete', { quantity: '2' }, 'inv_2', { onHand: 1 }],
].map((row) => [...row, state]);

export const writeText = writeSupply;
