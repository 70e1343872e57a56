import type { z } from 'zod';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { sum, toDecimal } from '../../values/money.ts';
import { slug, unique } from '../../values/text.ts';
import { variantsOf } from '../catalog/lookups.ts';
import { LOCATIONS } from '../inventory/seed.ts';
import { STAFF } from '../office/roles.ts';
import type { Builder } from '../seed/builder.ts';
import { inventName, inventPhone } from '../seed/people.ts';
import type { Timeline } from '../seed/timeline.ts';
import { positionOf, supplierItemsOf } from './lookups.ts';
import {
  approvePurchaseOrder,
  cancelPurchaseOrder,
  createPurchaseOrder,
  sendPurchaseOrder,
  submitPurchaseOrder,
} from './order-commands.ts';
import { putAway, receiveDelivery } from './receipt-commands.ts';
import { PAYMENT_TERMS } from './records.ts';
import { createSupplier } from './supplier-commands.ts';

const BANKS = ['Alder Valley Bank', 'Corvane Savings', 'First Millrace Bank', 'Tidewell Credit Union'];

/** Adds a supplier with invented details, for those that `fields` leaves out. */
export function addSupplier(
  builder: Builder,
  fields: Partial<z.input<typeof createSupplier.input>> & { name: string },
): string {
  const { random } = builder;
  const details = {
    contactName: inventName(random),
    email: `trade@${slug(fields.name.slice(0, 60)) || 'supplier'}.example`,
    phone: inventPhone(random),
    currency: random.pick(['USD', 'USD', 'USD', 'CAD', 'EUR'] as const),
    paymentTerms: random.pick(PAYMENT_TERMS),
    bankName: random.pick(BANKS),
    accountHolder: fields.name,
    accountNumber: `${random.int(1000, 9999)} ${random.int(1000, 9999)} ${random.int(10, 99)}`,
    leadTimeDays: random.pick([10, 14, 14, 21]),
    minimumOrder: random.pick(['150.00', '250.00', '300.00']),
  };
  return builder.run(STAFF.owner, createSupplier, { ...details, ...fields }, { log: false });
}

const STAGES = { pending_approval: submitPurchaseOrder, approved: approvePurchaseOrder, sent: sendPurchaseOrder };

/** Drafts a purchase order and takes it as far as `status`. The warehouse raises it, and the owner approves. */
export function raisePurchase(
  builder: Builder,
  draft: z.input<typeof createPurchaseOrder.input>,
  status: 'draft' | keyof typeof STAGES,
): string {
  const id = builder.run(STAFF.warehouse, createPurchaseOrder, draft);
  for (const [stage, command] of Object.entries(STAGES)) {
    if (get(builder.state, 'purchaseOrders', id).status === status) break;
    builder.run(stage === 'approved' ? STAFF.owner : STAFF.warehouse, command, { id });
  }
  return id;
}

/** One supplier for each vendor in the catalog, with its tracked variants. What the shop makes itself has none. */
function addSuppliers(builder: Builder): void {
  const { random, state } = builder;
  const products = rows(state.products).filter(({ vendor }) => vendor && vendor !== state.shop.name);
  for (const name of unique(products.map(({ vendor }) => vendor))) {
    const supplierId = addSupplier(builder, { name });
    builder.edit(STAFF.owner, (tx) => {
      for (const product of products.filter(({ vendor }) => vendor === name)) {
        const casePack = random.pick([4, 6, 6, 12]);
        const point = random.int(2, 6);
        for (const { id: variantId, tracked, offered, cost } of variantsOf(state, product.id)) {
          if (!tracked || cost === null) continue;
          const rule =
            offered && product.status === 'active'
              ? { reorderPoint: point, targetStock: point + 3 * casePack }
              : { reorderPoint: null, targetStock: null };
          tx.insert('supplierItems', { supplierId, variantId, unitCost: cost, casePack, ...rule });
        }
      }
    });
  }
}

/** Whole cases of a few of a supplier's scarcer items, enough to meet its minimum. */
function restocking({ random, state }: Builder): z.input<typeof createPurchaseOrder.input> | undefined {
  const stocked = rows(state.supplierItems);
  if (stocked.length === 0) return undefined;
  const supplier = get(state, 'suppliers', random.pick(stocked).supplierId);
  const items = random
    .shuffle(supplierItemsOf(state, supplier.id))
    .slice(0, 12)
    .map((item) => ({ ...item, ...positionOf(state, item.variantId) }))
    .sort((a, b) => a.position - b.position)
    .slice(0, random.int(2, 4));
  const oneCaseEach = sum(items.map((item) => item.casePack * item.unitCost));
  const cases = Math.max(random.int(2, 3), Math.min(20, Math.ceil(supplier.minimumOrder / (oneCaseEach || 1))));
  return {
    supplierId: supplier.id,
    locationId: LOCATIONS.warehouse,
    lines: items.map(({ variantId, casePack, unitCost }) => ({
      variantId,
      quantity: cases * casePack,
      unitCost: toDecimal(unitCost),
    })),
  };
}

type Ending = 'draft' | keyof typeof STAGES | 'cancelled' | 'half' | 'on_the_dock' | 'damaged' | 'short' | 'whole';

/** How long ago each order was raised, and how far it has come. */
// biome-ignore format: a table
const HISTORY: [daysAgo: number, Ending][] = [
  [112, 'whole'], [105, 'whole'], [97, 'short'], [90, 'whole'], [84, 'cancelled'], [77, 'whole'], [70, 'damaged'],
  [63, 'whole'], [56, 'whole'], [50, 'short'], [44, 'whole'], [38, 'whole'], [33, 'damaged'], [29, 'whole'],
  [27, 'half'], [25, 'sent'], [24, 'half'], [23, 'on_the_dock'], [12, 'cancelled'], [9, 'sent'], [7, 'sent'],
  [6, 'sent'], [4, 'sent'], [3, 'approved'], [2, 'pending_approval'], [1, 'pending_approval'], [1, 'draft'],
];

function deliver(builder: Builder, id: string, ending: Ending): void {
  const lines = get(builder.state, 'purchaseOrders', id).lines.map(({ variantId, quantity }, index) => {
    if (ending === 'half') return { variantId, received: quantity / 2 };
    if (index === 0 && (ending === 'damaged' || ending === 'short'))
      return { variantId, received: quantity - 2, [ending]: 2 };
    return { variantId, received: quantity };
  });
  builder.run(STAFF.warehouse, receiveDelivery, { id, reference: `DN-${builder.random.int(10_000, 49_999)}`, lines });
  if (ending !== 'on_the_dock') builder.run(STAFF.warehouse, putAway, { id });
}

export function seedPurchasing(timeline: Timeline): void {
  const { builder } = timeline;
  timeline.at(119, () => addSuppliers(builder));
  for (const [daysAgo, ending] of HISTORY) {
    const unfinished =
      ending === 'draft' || ending === 'pending_approval' || ending === 'approved' || ending === 'sent';
    const made = timeline.memo({ id: '' });
    timeline.onDay(daysAgo, () => {
      const draft = restocking(builder);
      if (draft) made.id = raisePurchase(builder, draft, unfinished ? ending : 'sent');
    });
    if (ending === 'cancelled')
      timeline.onDay(daysAgo - 2, () => made.id && builder.run(STAFF.owner, cancelPurchaseOrder, { id: made.id }));
    else if (!unfinished)
      timeline.onDay(ending === 'on_the_dock' ? 1 : daysAgo - 14, () => made.id && deliver(builder, made.id, ending));
  }
}
