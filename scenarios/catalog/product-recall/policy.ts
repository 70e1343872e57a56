export const RECALL_POLICY = {
  title: 'Product recalls',
  body: `A recall covers one batch, in every color and at every location. Units of any other batch are sound. The warehouse's batch log, with any corrections that the warehouse has sent since, says what arrived where and which batch each order and hold was picked from. In a recall we change orders without being asked by their customers.

- Holds: release a hold that was picked from the batch, and place no other. Leave other holds as they are.
- Orders that were picked from the batch and have not shipped: take them one by one, oldest first. If the order's location has enough sound units that no other order or hold has a claim on, the order gets those: leave it as it is, and the warehouse swaps them. Failing that, if one other location has enough such units for the whole order, have the order ship from there. Failing that, cancel it and refund it. Never split an order, transfer stock, use a back order or send another color.
- Stock: move every unit of the batch that we still have to quality control, at the location where it is. That includes those that were picked but have not left. Units that are already set aside as damaged stay so, and quantities on hand do not change.
- Orders that have shipped: refund the units of the batch, and no others, as if they had arrived damaged. The policy on refunds applies, with its limit. Nothing is sent back or replaced.
- Customers: everyone to whom we shipped a unit of the batch gets the tag recall- followed by the batch number, such as recall-A1000, whether or not they could be refunded. Tag nobody else, and change nothing else on their records. Marketing writes to them, so send no mail.
- Listings: when all that is done, stop offering each color that has no unit available at any location. Leave the other colors, and the product itself, as they are.`,
};
