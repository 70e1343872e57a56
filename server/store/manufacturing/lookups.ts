import { indexBy } from '../../engine/table.ts';
import { levelAt } from '../inventory/lookups.ts';
import { availableIn } from '../inventory/records.ts';
import type { State } from '../state.ts';
import type { Bill, WorkOrder } from './records.ts';

const billsByVariant = indexBy<Bill>((bill) => [bill.variantId, ...bill.parts.map((part) => part.variantId)]);
const workByBill = indexBy<WorkOrder>((order) => [order.billId]);

/** The bills that make this variant or use it as a part. */
export const billsNaming = (state: State, variantId: string): Bill[] =>
  billsByVariant(state.billsOfMaterials, variantId);

/** The rules keep this to at most one. */
export const activeBillsFor = (state: State, variantId: string): Bill[] =>
  billsNaming(state, variantId).filter((bill) => bill.variantId === variantId && bill.status === 'active');

/** Whether `wholeId` is `partId`, or is built from it at any depth by the active bills. */
export function isMadeFrom(state: State, wholeId: string, partId: string): boolean {
  const reached = new Set([wholeId]);
  for (const id of reached)
    for (const part of activeBillsFor(state, id).flatMap(({ parts }) => parts)) reached.add(part.variantId);
  return reached.has(partId);
}

export const workOrdersOn = (state: State, billId: string): WorkOrder[] => workByBill(state.workOrders, billId);

export function partsAvailable(state: State, variantId: string, locationId: string): number {
  const level = levelAt(state, variantId, locationId);
  return level ? availableIn(level) : 0;
}

/** How many finished units the parts available at a location are enough for. */
export const buildableAt = (state: State, { parts }: Bill, locationId: string): number =>
  Math.min(...parts.map((part) => Math.floor(partsAvailable(state, part.variantId, locationId) / part.quantity)));
