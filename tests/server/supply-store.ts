import { rows } from '../../server/engine/table.ts';
import { openStore } from './small-store.ts';

export const MUGS = [{ variantId: 'var_2', quantity: 10 }];

/**
 * Adds to the small store, with `text` wherever a user can put some:
 *
 *   sup_1 Kiln & Co, 14 days   item_1: the blue mug at 4.00, in sixes, reordered at 5 up to 20
 *   sup_2 Spare                nothing
 *   po_1 to po_5, each for 10 blue mugs: draft, pending approval, approved, sent, and with 4 received on rcpt_1
 *   bom_1, active, and bom_2, a draft: a vase from 2 blue mugs
 *   wo_1, planned, and wo_2, in progress: 3 vases each
 */
export function writeSupply(must, text) {
  must('suppliers.create', {
    name: text ?? 'Kiln & Co',
    contactName: text,
    note: text,
    email: 'trade@kiln.example',
    minimumOrder: '50.00',
  });
  must('suppliers.create', { name: 'Spare', email: 'trade@spare.example' });
  const terms = { unitCost: '4.00', casePack: 6, reorderPoint: 5, targetStock: 20 };
  must('supplierItems.create', { supplierId: 'sup_1', variantId: 'var_2', ...terms });
  for (const stages of [0, 1, 2, 3, 3]) {
    const id = must('purchaseOrders.create', { supplierId: 'sup_1', locationId: 'loc_1', lines: MUGS, note: text });
    for (const verb of ['submit', 'approve', 'send'].slice(0, stages)) must(`purchaseOrders.${verb}`, { id });
  }
  must('purchaseOrders.receive', {
    id: 'po_5',
    reference: text ?? 'DN-1',
    lines: [{ variantId: 'var_2', received: 4 }],
  });
  for (const _ of [1, 2])
    must('billsOfMaterials.create', { variantId: 'var_4', parts: [{ variantId: 'var_2', quantity: 2 }] });
  must('billsOfMaterials.activate', { id: 'bom_1' });
  for (const _ of [1, 2]) must('workOrders.create', { billId: 'bom_1', locationId: 'loc_1', quantity: 3, note: text });
  must('workOrders.start', { id: 'wo_2' });
}

export function addSupply(state) {
  const { must, store } = openStore({ state });
  writeSupply(must);
  return store.state;
}

/** Plausible inputs for random sequences of commands. */
export function supplyInputs(state, pick) {
  const id = (kind) => pick(rows(state[kind]))?.id ?? 'gone_1';
  const variantId = () => pick(['var_2', 'var_2', id('variants')]);
  const count = () => pick([1, 1, 2, 5, 100_000]);
  const name = () => pick(['Kiln', 'kiln', 'Loom', 'Forge']);
  const lines = () => [{ variantId: variantId(), quantity: count(), unitCost: pick(['0.00', '4.00', '9.99']) }];
  const parts = () => [{ variantId: variantId(), quantity: pick([1, 2]) }];
  const rule = () => pick([{}, { reorderPoint: 2, targetStock: count() }]);
  return {
    'suppliers.create': () => ({ name: name(), email: 'a@b.example' }),
    'suppliers.update': () => ({ name: name(), leadTimeDays: count() }),
    'supplierItems.create': () => ({
      supplierId: id('suppliers'),
      variantId: id('variants'),
      unitCost: '3.00',
      ...rule(),
    }),
    'supplierItems.update': () => ({ casePack: count(), ...rule() }),
    'purchaseOrders.create': () => ({ supplierId: id('suppliers'), locationId: id('locations'), lines: lines() }),
    'purchaseOrders.update': () =>
      pick([
        { lines: lines() },
        { locationId: id('locations') },
        { note: name() },
        { expectedOn: pick(['2027-03-01', '2027-04-01']) },
      ]),
    'purchaseOrders.receive': () => ({
      reference: pick(['', 'DN-1', 'DN-2']),
      lines: [{ variantId: variantId(), [pick(['received', 'damaged', 'short'])]: count() }],
    }),
    'billsOfMaterials.create': () => ({ variantId: id('variants'), parts: parts() }),
    'billsOfMaterials.update': () => ({ parts: parts() }),
    // Half are small and where the parts are, so that some get finished.
    'workOrders.create': () => ({
      billId: id('billsOfMaterials'),
      ...pick([
        { locationId: 'loc_1', quantity: 1 },
        { locationId: id('locations'), quantity: count() },
      ]),
    }),
    'workOrders.update': () => pick([{ quantity: count() }, { locationId: id('locations') }]),
    'workOrders.complete': () => ({ quantity: count() }),
  };
}
