import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { rowFields } from '../../engine/table.ts';

export const SHIPMENT_STATUSES = ['pending', 'shipped', 'delivered'] as const;
export type ShipmentStatus = (typeof SHIPMENT_STATUSES)[number];

export const SHIPMENT_LIFE_CYCLE: LifeCycle<ShipmentStatus> = {
  pending: ['shipped'],
  shipped: ['delivered'],
  delivered: [],
};

export const CARRIERS = ['Parcelwing', 'Northpost', 'Redkite Express'] as const;
export type Carrier = (typeof CARRIERS)[number];

/** One parcel of one order. Stock moves when it is shipped, not while it is pending. */
export const shipment = z.object({
  ...rowFields,
  orderId: z.string(),
  /** Missing while it follows from the parcel before it, which is until that one is discarded. */
  number: z.int().optional(),
  status: z.enum(SHIPMENT_STATUSES),
  locationId: z.string().describe('Where it leaves from'),
  lines: z.array(z.object({ variantId: z.string(), quantity: z.int() })),
  carrier: z.enum(CARRIERS, `Choose a carrier: ${CARRIERS.join(', ')}.`).nullable(),
  trackingNumber: z.string().nullable(),
  shippedAt: z.string().nullable(),
  deliveredAt: z.string().nullable(),
});
export type Shipment = Readonly<z.output<typeof shipment>>;
