import { find } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import { unique } from '../../values/text.ts';
import type { Invariants } from '../area.ts';
import { levelAt } from '../inventory/lookups.ts';
import { shipmentsOf, unitsIn } from '../shipments/lookups.ts';
import type { State } from '../state.ts';
import {
  backorderedIn,
  commitmentsOn,
  committedOn,
  type FulfilmentStatus,
  fulfilmentStatusOf,
  isOpen,
  isSplit,
  type Order,
  type OrderStatus,
} from './records.ts';

const FULFILMENT: Record<OrderStatus, FulfilmentStatus> = {
  pending: 'unfulfilled',
  confirmed: 'unfulfilled',
  partly_shipped: 'partly_fulfilled',
  shipped: 'fulfilled',
  delivered: 'fulfilled',
  cancelled: 'not_required',
};

function matchesShipments(state: State, order: Order): boolean {
  const all = shipmentsOf(state, order.id);
  const sent = all.filter(({ status }) => status !== 'pending');
  const arrived = fulfilmentStatusOf(order) === 'fulfilled' && all.every(({ status }) => status === 'delivered');
  return (
    arrived === (order.status === 'delivered') &&
    order.lines.every(
      ({ variantId, quantity, shipped }) => unitsIn(sent, variantId) === shipped && unitsIn(all, variantId) <= quantity,
    )
  );
}

function isSplitSoundly(state: State, order: Order): boolean {
  return order.lines.every((line) => {
    if (!line.elsewhere) return true;
    const places = [order, ...line.elsewhere].map(({ locationId }) => locationId);
    return (
      places.length > 1 &&
      unique(places).length === places.length &&
      commitmentsOn(order, line).every(({ quantity }) => quantity > 0) &&
      line.elsewhere.every(({ locationId }) => levelAt(state, line.variantId, locationId))
    );
  });
}

export const orderInvariants: Invariants = {
  orders: (order, state) => ({
    'its customer exists': !!find(state.customers, order.customerId),
    'its variants exist': order.lines.every((line) => find(state.variants, line.variantId)),
    'no line is over-shipped': order.lines.every((line) => line.shipped <= line.quantity),
    'each variant has one line': unique(order.lines.map((line) => line.variantId)).length === order.lines.length,
    'only what it still owes is on back order':
      order.lines.every((line) => line.backordered >= 0 && committedOn(line) >= 0) &&
      (isOpen(order) || backorderedIn(order) === 0),
    'only what it still owes is committed elsewhere, at levels that exist':
      !isSplit(order) || (isOpen(order) && isSplitSoundly(state, order)),
    'its status follows from its lines': FULFILMENT[order.status] === fulfilmentStatusOf(order),
    'it matches its shipments': matchesShipments(state, order),
    'its lines add up':
      order.subtotal === sum(order.lines.map((line) => line.unitPrice * line.quantity)) &&
      order.discount === sum(order.lines.map((line) => line.discount)),
    'its total adds up': order.total === order.subtotal - order.discount + order.shipping + order.tax,
  }),
};
