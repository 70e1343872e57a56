export const MANUFACTURING_POLICIES = {
  building: {
    title: 'Building kits',
    body: `A kit is built on a work order, from the kit's active bill of materials. Completing units takes their parts out of stock and puts the kits in, so do not adjust stock by hand.

- Use only parts that are available at the work order's location. Committed, held, damaged and incoming units are not available.
- If the parts are not enough, build as many as they allow, and leave the work order open at its full target. Do not fetch, free or buy parts unless you are asked to.
- Each completion adds to the earlier ones. Enter the units just finished, not the total so far.`,
  },
  kitShortages: {
    title: 'Covering back orders of kits',
    body: `These rules are for when you are asked to cover a kit's back orders, missing parts and all. They then go before those on reordering and on topping up a location. Any other build follows the policy on building kits alone.

Build at the Main Warehouse, and bring in the missing parts by the day that the owner sets. Leave out an order whose customer has asked us to put it off, and leave that order as it is. Ship nothing yet, and write to nobody.

- Open and start one work order for each kit. Its target is the units on back order, less the finished kits that are available at the Main Warehouse.
- Complete today as many as the available parts allow. Where kits share a part, begin with the kit on the lowest-numbered order that is to be covered.
- Then fill the back orders with the finished kits, from the lowest order number up, even if only in part.
- A part is short by what the work orders need beyond what is available at the Main Warehouse and what will arrive there by the owner's day. Leave the purchase orders that already exist in place, even late ones.
- Make up all shortages by transfers, purchases or both, in the one way that costs least in all. The cost is the van charges, the goods that we buy and the suppliers' delivery charges. Parts that we already own cost nothing more, and leftovers earn no credit.
- Another location can spare what it has available above its safety stock. Send one transfer from each location that you use.
- Buy only parts that are short, in whole cases, at the costs on the supplier's items, and only from a supplier whose lead time, counted from today, meets the day. The goods must come to at least its minimum order, with extra cases if need be. Its delivery charge is in the note on its record, and does not go on the purchase order.
- Raise one purchase order for each supplier that you use, for delivery to the Main Warehouse. Submit it for approval and stop there: the owner approves and sends it the same day.`,
  },
} as const;
