export const OVERSELLING_POLICY = {
  title: 'Oversold offers',
  body: `When a sale has sold more of a color than we have, end the promotion that its orders used, and no other. Then share out what we have among that color's orders that have not shipped. For this we cancel orders without being asked by their customers.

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
};
