import { committedOn, inventTracking, type Tracking } from '../kit/fulfilment.ts';
import type { Order, State, Step } from '../kit/index.ts';
import { commands, defineScenario, idAfter, LOCATIONS, labelOf, STAFF, step } from '../kit/index.ts';
import { addBuyer, anyShippingTime, openOrder, pickGoods, sell, stock, type Wanted } from '../kit/orders.ts';

export interface Parcel {
  order: Order;
  locationId: string;
  label: Tracking;
}

export const unitsToSend = ({ lines }: Order): { variantId: string; quantity: number }[] =>
  lines
    .map((line) => ({ variantId: line.variantId, quantity: committedOn(line) }))
    .filter(({ quantity }) => quantity > 0);

export const shipAll = (state: State, parcels: readonly Parcel[], linesOf = unitsToSend): Step[] =>
  parcels.flatMap(({ order, locationId, label }, index) => [
    step(commands.createShipment, { orderId: order.id, locationId, lines: linesOf(order) }),
    step(commands.shipShipment, { id: idAfter(state.shipments, index), ...label }),
  ]);

const describeLabel = ({ order, label }: Parcel): string =>
  `#${order.number}: ${label.carrier}, ${label.trackingNumber}`;

export default defineScenario({
  id: 'fulfilment/ship-partial-order',
  title: 'Ship what is in stock, and leave the back order',
  suites: ['operations'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, variant } = world;
    const goods = pickGoods(world, 4).map((good) => ({ ...good, quantity: random.int(3, 8) }));
    const [whole, partly, none, diverted] = goods as [Wanted, Wanted, Wanted, Wanted];
    // The warehouse has plenty of everything. The depot, where both orders belong, has not.
    stock(world, whole, LOCATIONS.depot, whole.quantity + random.int(0, 9));
    stock(world, partly, LOCATIONS.depot, random.int(1, partly.quantity - 1));
    stock(world, diverted, LOCATIONS.depot, 20);
    stock(world, diverted, LOCATIONS.shop, 12);
    const parcel = (lines: Wanted[], locationId: string): Parcel => ({
      order: sell(world, addBuyer(world), lines, { locationId: LOCATIONS.depot, backorder: true }),
      locationId,
      label: inventTracking(random),
    });
    const partial = parcel([whole, partly, none], LOCATIONS.depot);
    const moved = parcel([diverted], random.pick([LOCATIONS.warehouse, LOCATIONS.shop]));
    const first = random.shuffle([partial, moved]);
    const relabelled = { ...partial, label: inventTracking(random) };
    const place = labelOf(world.state, moved.locationId);

    const labels = world.letter(
      STAFF.warehouse,
      "Labels for today's parcels",
      'One parcel for each order. Neither is entered yet.',
      first.map(describeLabel),
      `The depot has no box that fits #${moved.order.number}, so that one goes out of the stock at ${place}.`,
    );
    const text = ['One of the labels tore, and is void. This is the new one:', [describeLabel(relabelled)]];
    const corrections = world.correction(STAFF.warehouse, 'One label replaced', text, {
      fault: `A later mail replaces the label of #${partial.order.number}.`,
      about: [partial.order.id],
    });
    const mails = [labels, ...corrections];
    const parcels = first.map((each) => (variant === 'stale' && each === partial ? relabelled : each));
    return { parcels, first, partial, moved, place, mails, sender: world.firstName(STAFF.warehouse) };
  },

  instruction: ({ first, sender }) =>
    `Orders ${first.map(({ order }) => `#${order.number}`).join(' and ')} go out today, as far as stock allows, and ${sender} has mailed their labels. Please record the parcels as shipped.`,

  expect: ({ parcels, partial, moved }, state) => ({
    steps: shipAll(state, parcels),
    free: [
      ...anyShippingTime(...parcels.map(({ order }) => order.id)),
      { id: moved.order.id, field: 'locationId', oneOf: [moved.locationId] },
    ],
    involved: [
      partial.order.id,
      ...partial.order.lines.flatMap((line) => (line.backordered > 0 ? line.variantId : [])),
    ],
  }),

  async solve(admin, { parcels, moved, place, mails }) {
    await admin.readPolicies('Units on back order stay behind', 'Each parcel is one shipment');
    await admin.readMails(mails);
    for (const { order, label } of parcels) {
      await openOrder(admin, order);
      await admin.see('Ships from West Depot');
      await admin.follow('Prepare shipment');
      for (const line of order.lines) {
        await admin.seeRow(`${line.title}${line.sku}`, line.quantity, line.backordered);
        await admin.fill({ [`Units: ${line.title}`]: committedOn(line) });
      }
      if (order.id === moved.order.id) await admin.select('Leaves from', place);
      await admin.save('Create shipment');
      await admin.press('Mark as shipped');
      await admin.select('Carrier', label.carrier);
      await admin.fill({ 'Tracking number': label.trackingNumber });
      await admin.save('Ship parcel');
    }
  },
});
