import { indexBy } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import { fold } from '../../values/text.ts';
import { addMonths, toLocal } from '../../values/time.ts';
import type { Order } from '../orders/records.ts';
import type { State } from '../state.ts';
import { OTHER_COVER, STANDARD_MONTHS } from './policies.ts';
import type { Claim } from './records.ts';

const claimsByOrder = indexBy<Claim>((claim) => [claim.orderId]);
const claimsByFile = indexBy<Claim>((claim) => claim.fileIds);

/** Oldest first. */
export const claimsOf = (state: State, orderId: string): Claim[] => claimsByOrder(state.claims, orderId);

export const claimsShowing = (state: State, fileId: string): Claim[] => claimsByFile(state.claims, fileId);

export function monthsOfCover(state: State, variantId: string): number {
  const type = fold(get(state, 'products', get(state, 'variants', variantId).productId).productType);
  return OTHER_COVER.find(({ productTypes }) => productTypes.map(fold).includes(type))?.months ?? STANDARD_MONTHS;
}

/** As `2027-03-04`, in the store's time zone. Null until the order is delivered. */
export const lastDayOfCover = (state: State, { deliveredAt }: Order, months: number): string | null =>
  deliveredAt && addMonths(toLocal(deliveredAt, state.shop.timeZone).date, months);

/** A unit that was repaired, or whose claim was denied, can fail again. A replacement has the cover of its own order. */
const keepsItsUnits = ({ status, resolution }: Claim): boolean => status !== 'denied' && resolution !== 'repair';

/** The units that are in an open claim, or that a claim has refunded or replaced. */
export const claimedUnits = (state: State, orderId: string, variantId: string): number =>
  sum(
    claimsOf(state, orderId).map((each) => (each.variantId === variantId && keepsItsUnits(each) ? each.quantity : 0)),
  );
