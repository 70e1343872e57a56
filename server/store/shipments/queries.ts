import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { CARRIERS, type Shipment, shipment } from './records.ts';

export const shipmentFilter = z
  .object({
    q: z.string().describe("Words in the order's number, the customer's name or the tracking number"),
    status: shipment.shape.status,
    orderId: z.string(),
    locationId: z.string(),
    carrier: z.enum(CARRIERS),
  })
  .partial();

export const recipientOf = (state: State, { orderId }: Shipment): string =>
  labelOf(state, get(state, 'orders', orderId).customerId);

export function searchShipments(state: State, filter: z.output<typeof shipmentFilter>): Shipment[] {
  const matches = searchFor(filter.q);
  return rows(state.shipments).filter(
    (each) =>
      (['status', 'orderId', 'locationId', 'carrier'] as const).every(
        (field) => !filter[field] || each[field] === filter[field],
      ) && matches(() => [labelOf(state, each.id), recipientOf(state, each), each.trackingNumber]),
  );
}

export const shipments = defineResource({
  kind: 'shipments',
  description: 'The parcels in which orders are sent.',
  filter: shipmentFilter,
  search: searchShipments,
  view: shipment
    .omit({ number: true })
    .extend({ name: z.string().describe("Such as #1001-S2: the order's number and which parcel it is") }),
  show: (row, state) => ({ ...row, name: labelOf(state, row.id) }),
});
