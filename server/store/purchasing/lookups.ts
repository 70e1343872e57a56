import { indexBy, slotOf } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import { fold } from '../../values/text.ts';
import { levelsOf } from '../inventory/lookups.ts';
import { availableIn, type Level } from '../inventory/records.ts';
import type { State } from '../state.ts';
import { incomingOn, isUnsent, type PurchaseOrder, type Receipt, type Supplier, type SupplierItem } from './records.ts';

const suppliersByName = indexBy<Supplier>((supplier) => [fold(supplier.name)]);
const itemsByOwner = indexBy<SupplierItem>((item) => [item.supplierId, item.variantId]);
const purchasesByPart = indexBy<PurchaseOrder>((order) => [
  order.supplierId,
  ...order.lines.map((line) => line.variantId),
]);
const receiptsByOrder = indexBy<Receipt>((receipt) => [receipt.purchaseOrderId]);

/** In any letter case, with or without accents. The rules keep this to at most one. */
export const suppliersNamed = (state: State, name: string): Supplier[] => suppliersByName(state.suppliers, fold(name));

/** Of a supplier, or of a variant. */
export const supplierItemsOf = (state: State, id: string): SupplierItem[] => itemsByOwner(state.supplierItems, id);

export const supplierItemFor = (state: State, supplierId: string, variantId: string): SupplierItem | undefined =>
  supplierItemsOf(state, variantId).find((item) => item.supplierId === supplierId);

/** To a supplier, or for a variant. Oldest first. */
export const purchasesOf = (state: State, id: string): PurchaseOrder[] => purchasesByPart(state.purchaseOrders, id);

/** Oldest first. */
export const receiptsOn = (state: State, purchaseOrderId: string): Receipt[] =>
  receiptsByOrder(state.receipts, purchaseOrderId);

/** Put-away takes all that has arrived, so the receipts that it has reached are an order's oldest. */
export function isPutAway(state: State, receipt: Receipt): boolean {
  const arrivedOn = ({ lines }: Receipt): number => sum(lines.map((line) => line.received + line.damaged));
  const { id, lines } = get(state, 'purchaseOrders', receipt.purchaseOrderId);
  const earlier = receiptsOn(state, id).filter((each) => slotOf(each.id) < slotOf(receipt.id));
  const inStock = sum(lines.map((line) => line.putAway + line.damagedPutAway));
  return arrivedOn(receipt) > 0 && sum(earlier.map(arrivedOn)) < inStock;
}

const linesFor = (order: PurchaseOrder, variantId: string) =>
  order.lines.filter((line) => line.variantId === variantId);

/** The part of a level's incoming units that purchase orders account for. */
export const incomingFromPurchases = (state: State, { variantId, locationId }: Level): number =>
  sum(
    purchasesOf(state, variantId)
      .filter((order) => order.locationId === locationId)
      .flatMap((order) => linesFor(order, variantId).map((line) => incomingOn(order, line))),
  );

export interface StockPosition {
  available: number;
  incoming: number;
  /** On purchase orders that are not sent yet. */
  unsent: number;
  position: number;
}

/** What the store has or will have of a variant, over all locations. The reorder point is held against `position`. */
export function positionOf(state: State, variantId: string): StockPosition {
  const levels = levelsOf(state, variantId);
  const available = sum(levels.map(availableIn));
  const incoming = sum(levels.map((level) => level.incoming));
  const unsentLines = purchasesOf(state, variantId).flatMap((order) =>
    isUnsent(order) ? linesFor(order, variantId) : [],
  );
  const unsent = sum(unsentLines.map((line) => line.quantity));
  return { available, incoming, unsent, position: available + incoming + unsent };
}

export const needsReorder = (state: State, { variantId, reorderPoint }: SupplierItem): boolean =>
  reorderPoint !== null && positionOf(state, variantId).position <= reorderPoint;
