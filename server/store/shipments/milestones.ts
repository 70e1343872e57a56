import { ledgerOf, levelAt } from '../inventory/lookups.ts';
import type { Milestone } from '../kind.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import type { Shipment } from './records.ts';

/** Who took its units off the shelves, unless none of them is tracked. */
const senderOf = (state: State, { orderId, locationId, lines, shippedAt }: Shipment): string | undefined =>
  lines
    .flatMap(({ variantId }) => ledgerOf(state, levelAt(state, variantId, locationId)?.id ?? ''))
    .find((line) => line.reason === 'shipped' && line.orderId === orderId && line.createdAt === shippedAt)?.actorId;

export function journeyOf(shipment: Shipment, state: State): Milestone[] {
  const { id, locationId, carrier, createdAt, shippedAt, deliveredAt } = shipment;
  const name = labelOf(state, id);
  return [
    { at: createdAt, text: `${name} packed`, by: locationId },
    { at: shippedAt, text: `${name} left with ${carrier}`, by: senderOf(state, shipment) ?? locationId },
    { at: deliveredAt, text: `${name} arrived`, by: carrier ?? '' },
  ];
}
