export const CLOSING_POLICY = {
  title: 'Closing a location',
  body: `When a location closes, the owner names a first and a second choice to take over from it. Work through the steps below in order, because each changes what is available for the next. Ship nothing from the closing location, and write to nobody.

- Deliveries. Book what has arrived there, and put it away. Cancel a transfer to it that has gone back to its origin. Have a purchase order that is not sent yet delivered to the first choice, and leave it at the stage that it has reached.
- Orders. First cancel any that its customer wants cancelled. Then take the open orders from the lowest number up. Move each to the first choice if that has all of its units available, and otherwise to the second. Such a move needs no request from the customer.
- Holds. Release them all. Place each again with the same reference, units and last day: at the first choice if that has the units available, and otherwise at the second. Do not place one again if it has expired, or if its customer has since ordered those units.
- Write-offs. Damaged units, and units that failed quality control, do not travel. Release them, and take them off the quantity on hand. Units that passed become available.
- Stock. All that is left of a variant goes to the first choice, unless the second now has fewer of it available: then it all goes to the second. Send one transfer to each. They arrive next week.
- Close the location. The list of stock levels links to Locations. Leave its empty stock levels in place, for their ledgers.`,
};
