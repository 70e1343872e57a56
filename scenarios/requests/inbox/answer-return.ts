import { isFinalSale, RETURN_DAYS } from '../../kit/after-sales.ts';
import { defineRequest } from '../../kit/index.ts';
import { SAVED_REPLIES } from '../../kit/mail.ts';
import { dayOf, IN_TIME, pastPurchase, TOO_LATE } from '../../kit/sales-requests.ts';
import { addDays, formatLongDate, formatMoney } from '../../kit/values.ts';
import { type Enquiry, savedReply } from './saved-reply.ts';

type Facts = Enquiry & { name: string };

export default defineRequest<Facts>({
  name: 'answer-return',
  title: 'Tell a customer whether an item can go back',
  plant(desk) {
    const { state, random } = desk;
    const answer = random.pick(['inTime', 'inTime', 'tooLate', 'finalSale'] as const);
    // With no discount the order shows one price, and the day of delivery is the same in UTC.
    const bought = pastPurchase(
      desk,
      answer === 'tooLate' ? TOO_LATE : IN_TIME,
      ({ variantId }, { discount, deliveredAt }) =>
        isFinalSale(state, variantId) === (answer === 'finalSale') &&
        discount === 0 &&
        !!deliveredAt?.startsWith(dayOf(state, deliveredAt)),
    );
    const { order, line, customer } = bought;
    const lastDay = addDays(dayOf(state, order.deliveredAt), RETURN_DAYS);
    desk.mark(customer.email);
    return {
      ...{ ...bought, saved: SAVED_REPLIES[answer] },
      values: { product: line.title, 'last day': formatLongDate(lastDay), price: formatMoney(line.unitPrice) },
      blanks: { 'last day': { date: lastDay } },
    };
  },
  about: ({ order }) => `sending something back from order #${order.number}`,
  ...savedReply<Facts>(({ order: { number }, name, line }) => {
    const item = line.quantity > 1 ? `one of ${name}` : name;
    return [
      [
        `A question on order ${number}`,
        `Could I send back ${item} from order #${number}? Nothing is wrong with it. I am only asking for now, so please just write back.`,
      ],
      [
        `Returning part of #${number}?`,
        `My partner and I cannot agree about ${item} from order ${number}, which is still unused. Before we decide, please reply and tell me whether it can go back, and on what terms.`,
      ],
      [
        `Terms for order ${number}`,
        `I may want to return ${item} from order #${number}, as it does not suit the room. Do not set anything up yet. Just let me know by mail where I stand.`,
      ],
      [
        `Second thoughts on #${number}`,
        `Is it possible to give back ${item} (order ${number})? It is as good as new, and I have not made up my mind. An answer is all that I need today.`,
      ],
    ];
  }),
});
