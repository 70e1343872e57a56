import { find } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import { unique } from '../../values/text.ts';
import type { Invariants } from '../area.ts';
import { receiptsOn, supplierItemFor, supplierItemsOf, suppliersNamed } from './lookups.ts';
import { awaitsDelivery, deliveryStatus, isUnsent, outstandingOn, RECEIPT_COUNTS } from './records.ts';

export const purchasingInvariants: Invariants = {
  suppliers: (supplier, state) => ({ 'its name is its own': suppliersNamed(state, supplier.name).length === 1 }),
  supplierItems: (item, state) => ({
    'its supplier and its variant exist':
      !!find(state.suppliers, item.supplierId) && !!find(state.variants, item.variantId),
    'its supplier lists the variant once': supplierItemFor(state, item.supplierId, item.variantId) === item,
    'its variant is reordered from at most one supplier':
      supplierItemsOf(state, item.variantId).filter((each) => each.reorderPoint !== null).length <= 1,
  }),
  purchaseOrders(order, state) {
    const { lines, status } = order;
    const booked = receiptsOn(state, order.id).flatMap((receipt) => receipt.lines);
    const variantIds = lines.map((line) => line.variantId);
    return {
      'its supplier and its location exist':
        !!find(state.suppliers, order.supplierId) && !!find(state.locations, order.locationId),
      'each line has a variant of its own':
        unique(variantIds).length === lines.length && variantIds.every((id) => find(state.variants, id)),
      'no more is booked than was ordered': lines.every((line) => outstandingOn(line) >= 0),
      'no more is put away than has arrived': lines.every(
        (line) => line.putAway <= line.received && line.damagedPutAway <= line.damaged,
      ),
      'its receipts add up': lines.every((line) => {
        const own = booked.filter((each) => each.variantId === line.variantId);
        return RECEIPT_COUNTS.every((count) => sum(own.map((each) => each[count])) === line[count]);
      }),
      'its status follows from its receipts':
        isUnsent(order) || status === 'cancelled' ? booked.length === 0 : status === deliveryStatus(lines),
      'it names its approver once it is approved, unless its total has risen since it was sent':
        status === 'cancelled' ||
        awaitsDelivery(order) ||
        (order.approvedBy === null) === (status === 'draft' || status === 'pending_approval'),
      'it has no day of sending before it is sent': !isUnsent(order) || order.sentOn === null,
    };
  },
  receipts: (receipt, state) => ({
    'its purchase order exists': !!find(state.purchaseOrders, receipt.purchaseOrderId),
  }),
};
