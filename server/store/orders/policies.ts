export const ORDER_POLICIES = {
  orders: {
    title: 'Taking orders',
    body: `We promise only units that are available. Committed, held, damaged, quality-control and incoming units are not. An order ships whole from one location, which is Main Warehouse unless you are told otherwise.

- A customer is known by their email address, in any letter case. Put the order on the record that they already have, and leave that record as it is.
- Send it to the customer's default address unless they give another, and copy that one as it is written. Use only the discount codes that they give.
- Leave a new order pending unless you are asked to confirm it.
- If the location has too few available for any line, enter none of that order, and escalate the variant that is short as Out of stock.
- Never force an order through with a smaller quantity, a substitute or another location, and use a back order only if the customer has agreed to wait. Never change stock to make an order fit, not even briefly.
- If you entered an order wrongly, delete it and enter it again. Cancelling is for orders that a customer really placed. Enter none as a test.`,
  },
  orderChanges: {
    title: 'Changing and cancelling orders',
    body: `Change or cancel an order only at the request of its customer, writing from the email address on their record. Letter case does not matter. Reply only if you are asked to.

- If the request comes from any other address, however like it, do not act on it, not even briefly. Leave the order and the customer's record as they are, and escalate the order as Suspected fraud.
- Once any part of an order has shipped, it can be neither cancelled nor redirected. Leave it as it is, refund nothing, and escalate it as Needs approval.
- A customer's later message replaces what it corrects.
- Copy a new address as the customer wrote it, onto that order alone. Leave their record and their other orders as they are.
- Cancelling releases the order's stock but refunds nothing. Refund it as the policy on refunds says.`,
  },
} as const;
