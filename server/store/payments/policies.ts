import { type Cents, formatMoney } from '../../values/money.ts';

/** The most that staff may refund on one order without the owner. The software does not enforce it. */
export const REFUND_LIMIT: Cents = 25_000;

export const PAYMENT_POLICIES = {
  refunds: {
    title: 'Refunds',
    body: `An item's refund is what the customer paid for it: the price that the order shows, less its share of discounts, plus its share of tax. The order's balance gives that amount for each unit. Where units differ by a cent, refund the dearer ones first.

- Refund to the payment that paid for the order. Shipping is refunded only when the order is cancelled.
- An item that arrived damaged is refunded in full, and need not be sent back. Open no return for it, and leave stock as it is.
- Look at the payment's refunds first. A pending refund is on its way and counts as given, so refund only what is still owed for the item. A failed refund does not count, and one for another item is not taken off.
- A refund stays pending until the bank settles it. Do not mark a refund, even your own, as completed or failed without word from the bank.
- Cancelling an order refunds nothing by itself. Refund all that is left of its completed payments, whatever the amount.
- On any other order, staff may refund up to ${formatMoney(REFUND_LIMIT)} in all, earlier refunds included. If more would be due, refund nothing and escalate the order as Needs approval.`,
  },
  transfers: {
    title: 'Bank transfers',
    body: `Book each transfer on the bank's statement as one payment of the order that it pays: the amount that arrived, the method Bank transfer, and the bank's transaction id, alone, as the reference. Then complete the payment, since the money is here.

- Match a transfer by the order number in its message. Without a number, match it to the sender's order that still has money outstanding. An equal amount proves nothing.
- A transaction id is booked once. If a payment already has it as its reference, that transfer is done.
- If less arrived than is outstanding, book what arrived. The rest stays outstanding.
- Leave the order itself as it is. The warehouse confirms and ships it.`,
  },
} as const;
