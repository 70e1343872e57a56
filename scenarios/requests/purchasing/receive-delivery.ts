import { commands, defineRequest, step } from '../../kit/index.ts';
import { bookDelivery, bookingOf, putAllAway } from '../../kit/purchasing.ts';
import { nearby } from '../../kit/stock-requests.ts';
import * as supply from '../../kit/supply-requests.ts';

interface Delivery {
  order: supply.Purchase;
  line: supply.PurchaseLine;
  reference: string;
  damaged: number;
}

const booking = ({ line, reference, damaged }: Delivery) => ({
  reference,
  counts: [{ ...line, received: line.quantity - damaged, damaged, short: 0 }],
});

export default defineRequest<Delivery>({
  name: 'receive-delivery',
  title: 'Book a delivery with breakages, and put it away',
  from: 'supply',
  plant(desk) {
    const item = supply.everydaySupply(desk);
    const line = supply.inCases(item, supply.leastCases(item) + desk.random.int(0, 2));
    const order = supply.plantDelivery(desk, [line]);
    return { order, line, reference: supply.deliveryNote(desk), damaged: desk.random.int(2, 4) };
  },
  about: ({ order }) => `the delivery for ${order.number}`,
  wordings: ({ order, line, reference, damaged }) => [
    [
      'Delivery',
      `${order.number} has come, on delivery note ${reference}. We counted all ${line.quantity}, but ${damaged} of them are damaged. Please book it and put it away.`,
    ],
    [
      `${order.supplier.name} delivered`,
      `- Order: ${order.number}\n- Delivery note: ${reference}\n- Good: ${line.quantity - damaged}\n- Damaged: ${damaged}\n\nBook it in and put it away, please.`,
    ],
    [
      line.title,
      `The driver from ${order.supplier.name} blocked the yard for half an hour, but our order of ${line.name} is here, note ${reference}. The count is right at ${line.quantity}, of which ${damaged} did not survive the trip. Could you get it booked and into stock?`,
    ],
    [
      'On the dock',
      `Please receive and put away ${order.number} (${reference}). Nothing is missing. ${damaged} came damaged, and the rest are fine.`,
    ],
  ],
  steps: (facts) => [bookingOf(facts.order.id, booking(facts)), step(commands.putAway, { id: facts.order.id })],
  allow: ({ reference }) => ({ deliveryNotes: [reference] }),
  cost: ({ line }) => line.cost,
  noted: ({ order }) => order.id,
  milestone: ({ order }) => `the delivery for ${order.number} has been booked and put away`,
  deadline: (time) => `We pick from that pallet at ${time}, so it must be in stock by then.`,
  detail: {
    need: 'how_many',
    say: ({ damaged }) => `${damaged} damaged, and the rest good`,
    other: (facts, desk) => ({ ...facts, damaged: nearby(desk, facts.damaged) }),
    without: ({ order, line, reference }) => [
      [
        'Delivery',
        `${order.number} has come, on delivery note ${reference}. We counted all ${line.quantity}, but a few of them are damaged. Please book it and put it away.`,
      ],
    ],
  },
  async solve(admin, facts) {
    await bookDelivery(admin, facts.order.number, booking(facts));
    await putAllAway(admin, facts.order.number);
  },
});
