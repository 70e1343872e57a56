import { find } from '../../server/engine/table.ts';
import type { State } from '../../server/store/state.ts';

/**
 * Whether a record was made during the job and then called off, which is how that slip is undone where the record can
 * no longer be deleted. Any stock that it moved for good shows in the stock levels. A purchase order that was sent has
 * reached its supplier, and is not undone by cancelling it. Only a pending payment can fail, so it never counted as paid.
 */
export function wasWithdrawn(start: State, state: State, id: string): boolean {
  const purchase = find(state.purchaseOrders, id);
  if (purchase?.expectedOn) return false;
  const record =
    purchase ??
    find(state.holds, id) ??
    find(state.transfers, id) ??
    find(state.workOrders, id) ??
    find(state.payments, id);
  return !!record && record.createdAt > start.now && ['released', 'cancelled', 'failed'].includes(record.status);
}
