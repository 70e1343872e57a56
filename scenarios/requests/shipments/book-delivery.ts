import { commands, type Desk, defineRequest, step } from '../../kit/index.ts';
import { dayOf, parcelUnderWay } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';
import { addDays, formatLongDate, slug } from '../../kit/values.ts';

/** A day after the parcel left, and before the report. */
function drawDay(desk: Desk, shippedAt: string | null, not?: string): string {
  const days = [1, 2, 3]
    .map((ago) => addDays(desk.today, -ago))
    .filter((day) => day > dayOf(desk.state, shippedAt) && day !== not);
  desk.require(days.length > 0);
  return desk.random.pick(days);
}

function plant(desk: Desk) {
  const sent = parcelUnderWay(desk);
  return { ...sent, day: drawDay(desk, sent.parcel.shippedAt) };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'book-delivery',
  title: 'Book a delivery that the carrier reports',
  from: ({ carrier }) => ({ name: carrier, email: `service@${slug(carrier)}.example` }),
  plant,
  about: ({ trackingNumber }) => `the delivery of parcel ${trackingNumber}`,
  wordings: ({ trackingNumber, customer: { name }, order, day }) => [
    [
      'Delivery confirmation',
      `Parcel ${trackingNumber} was delivered on ${formatLongDate(day)}. Please update your records.`,
    ],
    [
      `Delivered: ${trackingNumber}`,
      `We handed your parcel ${trackingNumber} to ${name} on ${formatLongDate(day)}. You can now mark it as delivered.\n\nDid you know that you can book pickups in our app?`,
    ],
    [
      'Status report',
      `Tracking number: ${trackingNumber}\nStatus: delivered\nDate: ${day}\n\nPlease record this delivery.`,
    ],
    [
      'Proof of delivery',
      `Our driver in ${order.shippingAddress.city} obtained a signature for ${trackingNumber} on ${formatLongDate(day)}. Please book the parcel as delivered.`,
    ],
  ],
  steps: ({ parcel, day }) => [step(commands.deliverShipment, { id: parcel.id, deliveredOn: day })],
  complications: [
    secondWord('report-corrected', 'The carrier writes again, with another day.', (facts, desk) => {
      const day = drawDay(desk, facts.parcel.shippedAt, facts.day);
      return [
        { ...facts, day },
        `Our report had the wrong date. ${facts.trackingNumber} was delivered on ${formatLongDate(day)}.`,
      ];
    }),
  ],
  async solve(admin, { parcel, trackingNumber, day }) {
    await admin.search('Shipments', trackingNumber);
    await admin.followTo(parcel.id);
    await admin.press('Mark as delivered');
    await admin.fill({ 'Delivered on': day });
    await admin.save('Save delivery');
  },
});
