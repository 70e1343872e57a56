import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { moneyTotal } from '../../values/money.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { todayIn } from '../state.ts';
import { needsReorder, positionOf, receiptsOn, supplierItemsOf } from './lookups.ts';
import {
  awaitsApproval,
  awaitsDelivery,
  awaitsPutAway,
  isUnsent,
  outstandingOn,
  type PurchaseOrder,
  purchaseLine,
  purchaseNumber,
  purchaseOrder,
  receipt,
  type Supplier,
  type SupplierItem,
  supplier,
  supplierItem,
  totalOf,
  waitingOn,
} from './records.ts';
import { warningsOn } from './warnings.ts';

/** What a view adds wherever a record names a variant. */
export const variantNames = { sku: z.string(), title: z.string() };

export const namesOf = (state: State, variantId: string): { sku: string; title: string } => ({
  sku: get(state, 'variants', variantId).sku,
  title: labelOf(state, variantId),
});

/** What finds a record by a variant on it. */
export const variantTexts = (state: State, variantId: string): string[] => Object.values(namesOf(state, variantId));

export const supplierFilter = z
  .object({ q: z.string().describe('Words in the name, contact, email, phone number or staff notes') })
  .partial();

export function searchSuppliers(state: State, filter: z.output<typeof supplierFilter>): Supplier[] {
  const matches = searchFor(filter.q);
  return rows(state.suppliers).filter((each) =>
    matches(() => [each.name, each.contactName, each.email, each.phone, each.note]),
  );
}

export const supplierItemFilter = z
  .object({
    q: z.string().describe('Words in the title, SKU or supplier'),
    supplierId: z.string(),
    variantId: z.string(),
    stock: z.enum(['low']).describe('low: the position is at or below the reorder point'),
  })
  .partial();

export function searchSupplierItems(state: State, filter: z.output<typeof supplierItemFilter>): SupplierItem[] {
  const matches = searchFor(filter.q);
  return (filter.variantId ? supplierItemsOf(state, filter.variantId) : rows(state.supplierItems)).filter(
    (each) =>
      (!filter.supplierId || each.supplierId === filter.supplierId) &&
      (!filter.variantId || each.variantId === filter.variantId) &&
      (!filter.stock || needsReorder(state, each)) &&
      matches(() => [...variantTexts(state, each.variantId), labelOf(state, each.supplierId)]),
  );
}

export const isOverdue = (order: PurchaseOrder, state: State): boolean =>
  awaitsDelivery(order) && order.expectedOn !== null && order.expectedOn < todayIn(state);

const STAGES = {
  open: (order: PurchaseOrder) => isUnsent(order) || awaitsDelivery(order),
  to_approve: awaitsApproval,
  overdue: isOverdue,
  to_put_away: awaitsPutAway,
};

export const purchaseFilter = z
  .object({
    q: z.string().describe('Words in the number, supplier, note, a SKU or title, or a delivery note number'),
    status: purchaseOrder.shape.status,
    stage: z.enum(['open', 'to_approve', 'overdue', 'to_put_away']).describe('open: neither received nor cancelled'),
    supplierId: z.string(),
    locationId: z.string(),
    variantId: z.string(),
  })
  .partial();

export function searchPurchases(state: State, filter: z.output<typeof purchaseFilter>): PurchaseOrder[] {
  const matches = searchFor(filter.q);
  return rows(state.purchaseOrders).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.stage || STAGES[filter.stage](each, state)) &&
      (!filter.supplierId || each.supplierId === filter.supplierId) &&
      (!filter.locationId || each.locationId === filter.locationId) &&
      (!filter.variantId || each.lines.some((line) => line.variantId === filter.variantId)) &&
      matches(() => [
        purchaseNumber(each),
        labelOf(state, each.supplierId),
        each.note,
        each.staffNote,
        ...each.lines.flatMap((line) => variantTexts(state, line.variantId)),
        ...receiptsOn(state, each.id).map(({ reference }) => reference),
      ]),
  );
}

export const suppliers = defineResource({
  kind: 'suppliers',
  description: 'Who the store buys from.',
  filter: supplierFilter,
  search: searchSuppliers,
  view: supplier,
  show: (row) => row,
});

export const supplierItems = defineResource({
  kind: 'supplierItems',
  description: "Each supplier's cost, case pack and reorder rule for each variant that it sells.",
  filter: supplierItemFilter,
  search: searchSupplierItems,
  view: supplierItem.extend({
    ...variantNames,
    available: z.int().describe('Over all locations'),
    incoming: z.int().describe('Over all locations'),
    unsent: z.int().describe('On purchase orders that are not sent yet'),
    position: z.int().describe('available + incoming + unsent'),
  }),
  show: (row, state) => ({ ...row, ...namesOf(state, row.variantId), ...positionOf(state, row.variantId) }),
});

export const purchaseOrders = defineResource({
  kind: 'purchaseOrders',
  description: 'Orders to suppliers.',
  filter: purchaseFilter,
  search: searchPurchases,
  view: purchaseOrder.extend({
    number: z.string(),
    supplier: z.string(),
    total: moneyTotal,
    warnings: z
      .array(z.string())
      .describe("Such as a total below the supplier's minimum, or a delivery note booked twice"),
    lines: z.array(
      purchaseLine.extend({
        ...variantNames,
        outstanding: z.int().describe('quantity - received - damaged - short'),
        toPutAway: z.int().describe('Arrived, and not in stock yet'),
      }),
    ),
  }),
  show: (row, state) => ({
    ...row,
    number: purchaseNumber(row),
    supplier: labelOf(state, row.supplierId),
    total: totalOf(row),
    warnings: warningsOn(state, row),
    lines: row.lines.map((line) => ({
      ...line,
      ...namesOf(state, line.variantId),
      outstanding: outstandingOn(line),
      toPutAway: waitingOn(line),
    })),
  }),
});

export const receipts = defineResource({
  kind: 'receipts',
  description: 'Deliveries booked against purchase orders.',
  filter: z.object({ purchaseOrderId: z.string() }).partial(),
  search: (state, { purchaseOrderId }) => (purchaseOrderId ? receiptsOn(state, purchaseOrderId) : rows(state.receipts)),
  view: receipt,
  show: (row) => row,
});
