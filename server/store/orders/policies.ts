export const ORDER_POLICIES = {
  orders: {
    title: 'Taking orders',
    body: `We promise only units that are available. Committed, held, damaged, quality-control and incoming units are not. An order that you enter ships from Main Warehouse, unless you are told otherwise. The store splits an order that no one location can fill, but that is no way around a shortage: only what your order's own location has counts.

- A customer is known by their email address, in any letter case. Put the order on the record that they already have, and leave that record as it is.
- Send it to the customer's default address unless they give another, and copy that one as it is written. Use only the discount codes that they give.
- Leave a new order pending unless you are asked to confirm it.
- If the location has too few available for any line, enter none of that order, and escalate the variant that is short as Out of stock.
- Never force an order through with a smaller quantity, a substitute, a split or another location, and use a back order only if the customer has agreed to wait. Never change stock to make an order fit, not even briefly.
- If you entered an order wrongly, edit its items, or delete it and enter it again. Cancelling is for orders that a customer really placed. Enter none as a test.`,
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
  overselling: {
    title: 'Oversold offers',
    body: `These rules are for when you are asked to sort out a sale that has sold more of a color than we have. A back order or a short count does not call for them by itself.

End the promotion that its orders used, and no other. Then share out what we have among that color's orders that have not shipped. For this we cancel orders without being asked by their customers.

What we have is what is really on hand at the location that the orders ship from, less what is damaged, held or in quality control. Correct the stock level to the warehouse's latest count, as the policy on cycle counts says. Take nothing from another location or from a hold.

These orders are not served, whoever placed them:

- One that its customer wants cancelled.
- One that has not been paid in full by completed payments.
- Any but a person's first order of that color in the sale, even if the first has shipped. Two records that the policy on duplicate customers takes for one person are one person here too, but do not merge them.

The others queue. First come those that the owner has promised to serve, in a note on the order. Then come those of customers with the tag vip, and then the rest. Within each group, the order that was placed first goes first.

- Go down the queue, and serve each order that what is left covers in full. Pass over one that it does not cover, and go on to the next. Never serve part of an order, send another color or use a back order.
- Leave an order that is served as it is. The warehouse ships it.
- Cancel every order that is not served, with all its lines, and refund it as the policy on refunds says. Give nothing on top.
- Stop offering the color if it then has no unit available at that location, even if another location has some. Otherwise leave it on offer.`,
  },
} as const;
