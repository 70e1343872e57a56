import { rows } from '../../server/engine/table.ts';
import type { Customer } from '../../server/store/customers/records.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { inventTracking, pack, type Tracking } from '../../server/store/shipments/seed.ts';
import type { World } from './world.ts';

export { mergeLines } from '../../server/store/orders/placing.ts';
export { committedOn } from '../../server/store/orders/records.ts';
export { shipmentsOf } from '../../server/store/shipments/lookups.ts';
export { CARRIERS } from '../../server/store/shipments/records.ts';
export { inventTracking, type Tracking } from '../../server/store/shipments/seed.ts';

/** The customers whom an order can be sent to. */
export const customersWithAddress = ({ state }: World): Customer[] =>
  rows(state.customers).filter(({ addresses }) => addresses.length > 0);

/** Packs a whole order in one parcel, and returns what `commands.shipShipment` needs to send it. */
export const packWithLabel = (world: World, orderId: string): Tracking & { id: string } => ({
  id: world.edit(STAFF.warehouse, (tx) => pack(tx, orderId)),
  ...inventTracking(world.random),
});
