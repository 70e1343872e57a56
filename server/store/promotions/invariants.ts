import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { ordersUsing } from '../orders/lookups.ts';
import { promotionsWithCode } from './lookups.ts';

export const promotionInvariants: Invariants = {
  promotions: (offer, state) => ({
    'its code is unique': offer.code === null || promotionsWithCode(state, offer.code).length === 1,
    'it ends after it starts': offer.endsAt === null || offer.endsAt > offer.startsAt,
    'its uses are within its limit': offer.usedCount <= (offer.usageLimit ?? Number.POSITIVE_INFINITY),
    'its uses match the orders': offer.usedCount === ordersUsing(state, offer.id).length,
    'its collections exist': offer.collectionIds.every((id) => find(state.collections, id)),
    'its products exist': [...offer.productIds, ...offer.excludedProductIds].every((id) => find(state.products, id)),
  }),
};
