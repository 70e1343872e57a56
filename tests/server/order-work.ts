/** Leaves the small store with ord_2 confirmed, one parcel of it sent and one packed, and a back order that can be filled. */
export function startOrderWork({ must }) {
  const mugs = (quantity) => [{ variantId: 'var_2', quantity }];
  const id = must('orders.create', { customerId: 'cus_1', lines: mugs(8), backorder: true });
  must('orders.confirm', { id });
  const parcel = { orderId: id, lines: mugs(1), carrier: 'Parcelwing', trackingNumber: 'PW123456' };
  must('shipments.ship', { id: must('shipments.create', parcel) });
  must('shipments.create', parcel);
  must('inventory.adjust', { id: 'inv_2', delta: 6, reason: 'received' });
}

/** Spreads the mugs and bowls over three locations, and leaves ord_2 confirmed and split over all of them. */
export function startSplitWork({ must }) {
  must('locations.create', { name: 'Annex', code: 'A' });
  for (const locationId of ['loc_2', 'loc_3'])
    for (const variantId of ['var_2', 'var_3']) must('inventory.create', { variantId, locationId, onHand: 15 });
  const lines = [{ variantId: 'var_2', quantity: 21 }];
  must('orders.confirm', { id: must('orders.create', { customerId: 'cus_1', lines }) });
}
