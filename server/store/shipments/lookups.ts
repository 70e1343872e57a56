import { indexBy, slotOf } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import type { Order } from '../orders/records.ts';
import type { State } from '../state.ts';
import type { Shipment } from './records.ts';

const byOrder = indexBy<Shipment>((shipment) => [shipment.orderId]);

/** Oldest first. */
export const shipmentsOf = (state: State, orderId: string): Shipment[] => byOrder(state.shipments, orderId);

/** The number after those of these shipments, which are an order's first ones. */
export const numberAfter = (shipments: readonly Shipment[]): number =>
  shipments.reduce((last, { number }) => number ?? last + 1, 0) + 1;

/** Which parcel of its order it is, from 1. */
export const parcelNumber = (state: State, { id, orderId, number }: Shipment): number =>
  number ?? numberAfter(shipmentsOf(state, orderId).filter((other) => slotOf(other.id) < slotOf(id)));

export const unitsIn = (shipments: readonly Shipment[], variantId: string): number =>
  sum(shipments.flatMap(({ lines }) => lines.map((line) => (line.variantId === variantId ? line.quantity : 0))));

/** The units of a line that are in no shipment yet, pending ones included. */
export const unpackedOn = (state: State, order: Order, line: Order['lines'][number]): number =>
  line.quantity - unitsIn(shipmentsOf(state, order.id), line.variantId);
