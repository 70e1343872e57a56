import { type Cents, formatMoney } from '../../kit/values.ts';

export const policyWith = (limit: Cents): { title: string; body: string } => ({
  title: 'Closing the month',
  body: `The close compares the trade account's statement, as the bank last corrected it, with the payments whose reference starts with TRD and with their refunds. Look for differences both ways. Other payments and refunds are no part of it, and nor are the bank's fees. Where this policy and the one on bank transfers differ, this one holds.

- A transfer that the bank returned or recalled never arrived.
- Match a transfer as the policy on bank transfers says, unless a customer has written to say which order it pays.
- A payment recorded on the 27th of the month or later that the statement does not list is still on its way. Leave it, and do not count it.
- An order's difference is the gap between all that arrived for it and the sum of its pending and completed payments. Refunds do not come into it.
- You may mend an order whose difference is at most ${formatMoney(limit)}. If it is more, change none of its payments, book nothing on it, and escalate the order as Needs approval.
- A completed payment cannot be changed. If the statement does not bear one out, treat its order in the same way, however small the difference.

Mend the others like this, and leave the orders themselves as they are:

- Book a transfer that arrived and is not on the books.
- Complete a pending payment that arrived as it was recorded.
- Delete a pending payment that arrived with another amount or for another order, and book the transfer afresh.
- Mark a pending payment that never arrived as failed.
- Complete a pending refund that the bank paid out. If it came back, mark it as failed and refund the same amount again. If the statement does not list it, leave it.
- If money arrived for an order that is cancelled, complete its payment and refund it as the policy on refunds says.`,
});
