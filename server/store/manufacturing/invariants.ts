import { find } from '../../engine/table.ts';
import { unique } from '../../values/text.ts';
import type { Invariants } from '../area.ts';
import { activeBillsFor, isMadeFrom } from './lookups.ts';

export const manufacturingInvariants: Invariants = {
  billsOfMaterials(bill, state) {
    const ids = [bill.variantId, ...bill.parts.map((part) => part.variantId)];
    return {
      'it has a part': bill.parts.length > 0,
      'it names each variant once, and each exists':
        unique(ids).length === ids.length && ids.every((id) => find(state.variants, id)),
      'once active, it does not contain itself at any depth':
        bill.status !== 'active' || !bill.parts.some((part) => isMadeFrom(state, part.variantId, bill.variantId)),
      'its variant has at most one active bill': activeBillsFor(state, bill.variantId).length <= 1,
    };
  },
  workOrders: ({ billId, locationId, status, quantity, completed }, state) => ({
    'its bill has been activated': (find(state.billsOfMaterials, billId)?.status ?? 'draft') !== 'draft',
    'its location exists': !!find(state.locations, locationId),
    'no more is completed than its target': completed <= quantity,
    'its status follows from what is completed':
      (status === 'completed') === (completed === quantity) &&
      (status === 'partly_completed') === (completed > 0 && completed < quantity),
  }),
};
