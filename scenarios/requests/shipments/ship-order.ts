import { inventTracking } from '../../kit/fulfilment.ts';
import { type Desk, defineRequest } from '../../kit/index.ts';
import { anyShippingTime, openOrder } from '../../kit/orders.ts';
import { shipWhole, smallOrder } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';

function plant(desk: Desk) {
  const customer = desk.customer();
  return { customer, order: smallOrder(desk, customer), label: inventTracking(desk.random) };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'ship-order',
  title: 'Ship an order',
  from: 'supply',
  plant,
  about: ({ order }) => `shipping order #${order.number}`,
  wordings: ({ customer: { name }, order: { number }, label: { carrier, trackingNumber } }) => [
    [
      `Ship #${number}`,
      `Order #${number} is packed, all in one box. Please mark it as shipped with ${carrier}, ${trackingNumber}.`,
    ],
    [
      `Parcel for ${name}`,
      `The scanner has died again, so I cannot book anything down here. The whole of the open order from ${name} is boxed, and its ${carrier} label reads ${trackingNumber}. Could you enter the parcel and mark it as shipped?`,
    ],
    [
      'To book out',
      `Order: ${number}, complete\nCarrier: ${carrier}\nTracking: ${trackingNumber}\n\nPlease book it as shipped.`,
    ],
    [
      'One more parcel',
      `${trackingNumber} with ${carrier} is all of #${number}, for ${name}. Put it through as shipped, please.`,
    ],
  ],
  steps: ({ order, label }, state) => shipWhole(state, order.id, label),
  allow: ({ order }) => ({ free: anyShippingTime(order.id) }),
  noted: ({ order }) => order.id,
  milestone: ({ order }) => `order #${order.number} has been marked as shipped`,
  deadline: (time) => `The driver comes at ${time} today, and takes only what is marked as shipped by then.`,
  complications: [
    secondWord('relabelled', 'The parcel gets a new label before it is booked.', (facts, { random }) => {
      const label = inventTracking(random);
      const mail = `That label tore, so I printed another. Book it with ${label.carrier}, ${label.trackingNumber}, instead.`;
      return [{ ...facts, label }, mail];
    }),
  ],
  async solve(admin, { order, label }) {
    await openOrder(admin, order);
    await admin.follow('Prepare shipment');
    await admin.save('Create shipment');
    await admin.press('Mark as shipped');
    await admin.select('Carrier', label.carrier);
    await admin.fill({ 'Tracking number': label.trackingNumber });
    await admin.save('Ship parcel');
  },
});
