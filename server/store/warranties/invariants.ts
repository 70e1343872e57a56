import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { returnableUnits } from '../returns/lookups.ts';

export const warrantyInvariants: Invariants = {
  claims({ orderId, variantId, fileIds, status, denial, resolution }, state) {
    const order = find(state.orders, orderId);
    return {
      'its order is delivered': !!order?.deliveredAt,
      'its files exist': fileIds.every((id) => find(state.files, id)),
      'only shipped units are claimed, and each once': !order || returnableUnits(state, order, variantId) >= 0,
      'a denial has its reason': (status === 'denied') === (denial !== null),
      'a completed claim has its resolution': (status === 'completed') === (resolution !== null),
    };
  },
};
