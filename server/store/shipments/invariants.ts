import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';

export const shipmentInvariants: Invariants = {
  shipments({ orderId, locationId, status, lines, carrier, trackingNumber, shippedAt, deliveredAt }, state) {
    const order = find(state.orders, orderId);
    return {
      'its order is confirmed and not cancelled': !!order && !['pending', 'cancelled'].includes(order.status),
      'its location exists': !!find(state.locations, locationId),
      'it holds units of its order':
        lines.length > 0 &&
        lines.every((line) => line.quantity > 0 && order?.lines.some((each) => each.variantId === line.variantId)),
      'it can be tracked once it has left': status === 'pending' || (!!carrier && !!trackingNumber),
      'its dates follow its status':
        (status === 'pending') === (shippedAt === null) &&
        (status === 'delivered') === (deliveredAt !== null) &&
        (deliveredAt === null || deliveredAt >= (shippedAt ?? '')),
    };
  },
};
