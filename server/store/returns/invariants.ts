import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { returnableUnits } from './lookups.ts';

export const returnInvariants: Invariants = {
  returns({ orderId, locationId, status, lines, fileIds, rejection }, state) {
    const order = find(state.orders, orderId);
    return {
      'its order and location exist': !!order && !!find(state.locations, locationId),
      'its files exist': fileIds.every((id) => find(state.files, id)),
      'only shipped units come back':
        !order || lines.every((line) => returnableUnits(state, order, line.variantId) >= 0),
      'every unit has a disposition once it is completed, and none before': lines.every(
        ({ quantity, restock, quarantine, scrap }) =>
          restock + quarantine + scrap === (status === 'completed' ? quantity : 0),
      ),
      'a rejection has its reason': (status === 'rejected') === (rejection !== null),
    };
  },
};
