import { inventTracking } from '../../kit/fulfilment.ts';
import { commands, defineRequest, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { parcelUnderWay } from '../../kit/sales-requests.ts';

export default defineRequest({
  name: 'correct-tracking',
  title: "Correct a parcel's tracking number",
  from: 'supply',
  effect: 'sets',
  plant(desk) {
    const sent = parcelUnderWay(desk);
    return { ...sent, right: inventTracking(desk.random, sent.carrier).trackingNumber };
  },
  about: ({ order }) => `the tracking number of #${order.number}`,
  wordings: ({ order: { number }, customer: { name }, carrier, trackingNumber, right }) => [
    [`Tracking for #${number}`, `The tracking number on order #${number} is wrong. Please change it to ${right}.`],
    [
      'Wrong label scanned',
      `We scanned a spoiled label for the parcel to ${name}, order ${number}, which is why ${carrier} has never heard of it. The one on the box was ${right}. Could you put that right?`,
    ],
    [
      'Correction',
      `The shipment that we have as ${trackingNumber} really went as ${right}, with the same carrier. Please correct it.`,
    ],
    [`${carrier} number`, `#${number} (${name}) should show ${right} as its tracking number.`],
  ],
  steps: ({ parcel, right }) => [step(commands.updateShipment, { id: parcel.id, trackingNumber: right })],
  detail: {
    need: 'other',
    say: ({ right }) => right,
    other: (facts, { random }) => ({ ...facts, right: inventTracking(random, facts.carrier).trackingNumber }),
    without: ({ order: { number } }) => [
      [
        `Tracking for #${number}`,
        `We scanned a spoiled label for order #${number}. Please put in the number that was on the box.`,
      ],
    ],
  },
  async solve(admin, { order, parcel, right }) {
    await openOrder(admin, order);
    await admin.followTo(parcel.id);
    await admin.press('Edit');
    await admin.fill({ 'Tracking number': right });
    await admin.save('Save shipment');
  },
});
