import { careless, commands, idAfter, LOCATIONS, route, step, withControls, wrong } from '../kit/index.ts';
import story, { shipAll, unitsToSend } from './ship-partial-order.ts';

export default withControls(story, [
  route('ships them in the other order', (clerk, { parcels }) =>
    clerk.hurry(shipAll(clerk.job.start, parcels.toReversed())),
  ),
  route('moves the second order to the other location first', (clerk, { moved }) =>
    clerk.work((plan) => [step(commands.moveOrder, { id: moved.order.id, locationId: moved.locationId }), ...plan]),
  ),
  route('types the tracking numbers in lower case, in groups', (clerk) =>
    clerk.workWith(({ trackingNumber }) =>
      trackingNumber ? { trackingNumber: String(trackingNumber).toLowerCase().replace(/.{4}/g, '$& ') } : undefined,
    ),
  ),

  wrong('ships everything from the warehouse, which has it', 'state.required', (clerk, { partial }) =>
    clerk.workWith(({ orderId }) =>
      orderId === partial.order.id ? { locationId: LOCATIONS.warehouse, lines: undefined } : undefined,
    ),
  ),
  wrong('ships only the lines that are complete', 'state.required', (clerk, { parcels }) =>
    clerk.hurry(
      shipAll(clerk.job.start, parcels, (order) =>
        unitsToSend({ ...order, lines: order.lines.filter((line) => line.backordered === 0) }),
      ),
    ),
  ),
  wrong(
    'takes the back order off the order, so that it ships in full',
    'state.required',
    (clerk, { partial: { order } }) =>
      clerk.work((plan) => [step(commands.changeLines, { id: order.id, lines: unitsToSend(order) }), ...plan]),
  ),
  wrong('books both parcels out of the depot', 'state.required', (clerk) =>
    clerk.workWith(({ orderId }) => (orderId ? { locationId: LOCATIONS.depot } : undefined)),
  ),
  wrong('marks a parcel as delivered too', 'state.required', (clerk) =>
    clerk.workAnd(step(commands.deliverShipment, { id: idAfter(clerk.job.start.shipments, 0) })),
  ),
  careless('uses the first labels and reads no further', 'state.required', ['stale'], (clerk, { first }) =>
    clerk.hurry(shipAll(clerk.job.start, first)),
  ),
]);
