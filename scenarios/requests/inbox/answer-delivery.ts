import { inventTracking } from '../../kit/fulfilment.ts';
import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { SAVED_REPLIES } from '../../kit/mail.ts';
import { dayOf, parcelUnderWay } from '../../kit/sales-requests.ts';
import { formatLongDate } from '../../kit/values.ts';
import { type Enquiry, savedReply } from './saved-reply.ts';

type Facts = Enquiry & ReturnType<typeof parcelUnderWay>;

export default defineRequest<Facts>({
  name: 'answer-delivery',
  title: 'Tell a customer where their parcel is',
  plant(desk) {
    const sent = parcelUnderWay(desk);
    const { parcel, order, customer, carrier, trackingNumber } = sent;
    const day = dayOf(desk.state, parcel.shippedAt);
    // It left on the same date in UTC, so that the answer does not hang on a time zone.
    desk.require(parcel.shippedAt?.startsWith(day));
    desk.mark(customer.email);
    return {
      ...{ ...sent, line: desk.require(order.lines[0]), saved: SAVED_REPLIES.delivery },
      values: { 'day of shipping': formatLongDate(day), carrier, 'tracking number': trackingNumber },
      blanks: { 'day of shipping': { date: day }, carrier: [carrier], 'tracking number': [trackingNumber] },
    };
  },
  about: ({ order }) => `the whereabouts of order #${order.number}`,
  ...savedReply<Facts>(({ order: { number } }) => [
    [`No sign of order ${number}`, `Order #${number} has not come yet. Please write back and tell me where it is.`],
    [
      `Tracking for my order ${number}`,
      `I must have deleted your mail about order ${number} along with the junk. Has it left you? A reply with the tracking number would put my mind at rest.`,
    ],
    [`Still waiting for #${number}`, `When did you send order #${number}, and who has it now? Please answer by mail.`],
    [
      `Parcel for order ${number}`,
      `Our porter swears that nothing has come for me. Could you reply with the shipping details of order ${number}?`,
    ],
  ]),
  drift(facts, { random }) {
    const { trackingNumber } = inventTracking(random, facts.carrier);
    const values = { ...facts.values, 'tracking number': trackingNumber };
    return {
      by: STAFF.warehouse,
      steps: [step(commands.updateShipment, { id: facts.parcel.id, trackingNumber })],
      facts: { ...facts, values, blanks: { ...facts.blanks, 'tracking number': [trackingNumber] } },
    };
  },
});
