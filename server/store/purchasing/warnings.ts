// What is probably a mistake, but may be meant. The store takes it, and says so.

import { slotOf } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { formatMoney } from '../../values/money.ts';
import { fold, unique } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { isPutAway, purchasesOf, receiptsOn } from './lookups.ts';
import { hasLostApproval, isUnsent, type PurchaseOrder, type Receipt, totalOf } from './records.ts';

export const LOST_APPROVAL = 'Its total rose after it was sent. It must be approved again before a delivery is booked.';

const noteKey = (reference: string): string => fold(reference).replace(/[^\p{L}\p{N}]/gu, '');

/** The first receipt under this number on any order to the supplier, however the number was punctuated. */
export function firstBookingOf(state: State, supplierId: string, reference: string): Receipt | undefined {
  const key = noteKey(reference);
  if (!key) return undefined;
  return purchasesOf(state, supplierId)
    .flatMap((order) => receiptsOn(state, order.id))
    .filter((receipt) => noteKey(receipt.reference) === key)
    .sort((a, b) => slotOf(a.id) - slotOf(b.id))[0];
}

export const alreadyBooked = (state: State, { reference, purchaseOrderId }: Receipt): string =>
  `Delivery note ${reference} was already booked on ${labelOf(state, purchaseOrderId)}.`;

export function minimumWarnings(state: State, order: PurchaseOrder): string[] {
  const { name, minimumOrder } = get(state, 'suppliers', order.supplierId);
  const gap = minimumOrder - totalOf(order);
  if (!isUnsent(order) || gap <= 0) return [];
  return [`This order is ${formatMoney(gap)} below the minimum of ${formatMoney(minimumOrder)} that ${name} asks for.`];
}

/** For as long as the later receipt can be undone. */
const repeatWarnings = (state: State, { id, supplierId }: PurchaseOrder): string[] =>
  receiptsOn(state, id).flatMap((receipt) => {
    const first = !isPutAway(state, receipt) && firstBookingOf(state, supplierId, receipt.reference);
    if (!first || first.id === receipt.id) return [];
    return `${alreadyBooked(state, first)} If the same goods were booked twice, undo the later receipt.`;
  });

export const warningsOn = (state: State, order: PurchaseOrder): string[] => [
  ...minimumWarnings(state, order),
  ...(hasLostApproval(order) ? [LOST_APPROVAL] : []),
  ...unique(repeatWarnings(state, order)),
];
