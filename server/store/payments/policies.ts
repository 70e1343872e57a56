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
  monthEnd: {
    title: 'Closing the month',
    body: `These rules are for closing a month, and not for booking a day's transfers or checking a payout. The owner sets a limit for each close.

The close compares the trade account's statement, as the bank last corrected it, with the payments whose reference starts with TRD and with their refunds. Look for differences both ways. Other payments and refunds are no part of it, and nor are the bank's fees. In a close, this policy goes before the one on bank transfers.

- A transfer that the bank returned or recalled never arrived.
- Match a transfer as the policy on bank transfers says, unless a customer has written to say which order it pays.
- A payment recorded on the 27th of the month or later that the statement does not list is still on its way. Leave it, and do not count it.
- An order's difference is the gap between all that arrived for it and the sum of its pending and completed payments. Refunds do not come into it.
- You may mend an order whose difference is at most the owner's limit. If it is more, change none of its payments, book nothing on it, and escalate the order as Needs approval.
- A completed payment cannot be changed. If the statement does not bear one out, treat its order in the same way, however small the difference.

Mend the others like this, and leave the orders themselves as they are:

- Book a transfer that arrived and is not on the books.
- Complete a pending payment that arrived as it was recorded.
- Delete a pending payment that arrived with another amount or for another order, and book the transfer afresh.
- Mark a pending payment that never arrived as failed.
- Complete a pending refund that the bank paid out. If it came back, mark it as failed and refund the same amount again. If the statement does not list it, leave it.
- If money arrived for an order that is cancelled, complete its payment and refund it as the policy on refunds says.`,
  },
} as const;
