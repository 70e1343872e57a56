import { type Complication, type Deed, type Desk, defineRequest, STAFF } from '../../kit/index.ts';
import { paidFor, payBack, refundOrder } from '../../kit/payments.ts';
import { giveRefund, notSettled, pastSale, type Sale } from '../../kit/sales-requests.ts';
import { type Cents, formatMoney, later, MINUTE, toLocal } from '../../kit/values.ts';

type Facts = Sale & { amount: Cents };

const OTHER_GOODWILL = ['Goodwill for the mix-up on the phone', 'Goodwill: the gift note was left out'];

const drawAmount = (desk: Desk): Cents => 100 * desk.random.int(...desk.range('goodwillLimit'));
const saleAbove = (desk: Desk, least: Cents): Sale => pastSale(desk, [1, 45], ({ total }) => total >= least);
const roomBeside = (desk: Desk, amount: Cents): Cents => desk.limit('goodwillLimit') * 100 - amount;

/** Within the limit by itself, and past it together with this amount. */
const tooMuchBeside = (desk: Desk, amount: Cents): Cents => roomBeside(desk, amount) + 100 * desk.random.int(2, 5);

const ownerGives = (desk: Desk, amount: Cents): Deed => ({
  by: STAFF.owner,
  steps: [payBack(saleAbove(desk, 1.5 * amount).paymentId, amount, desk.random.pick(OTHER_GOODWILL))],
});

/** The owner refunds another customer just before the mail comes, which leaves room for this one. */
const nearMiss = (
  name: string,
  description: string,
  deed: (desk: Desk, amount: Cents) => Deed,
): Complication<Facts> => ({
  name,
  description,
  variant: 'normal',
  ignoredBy: [],
  apply(draft) {
    const { desk, slot, facts } = draft;
    draft.notFromOwner();
    draft.act('other', later(slot.at, -desk.random.int(3, 25) * MINUTE), deed(desk, facts.amount));
  },
});

const hasRoom = nearMiss(
  'goodwill-has-room',
  "A colleague has given goodwill, and the day's limit covers both.",
  (desk, amount) => ownerGives(desk, roomBeside(desk, amount) - 100 * desk.random.int(1, 2)),
);

const otherRefund = nearMiss(
  'not-goodwill',
  "A colleague's refund that day was for damage, and does not count.",
  (desk, amount) => {
    const first = ({ order }: Pick<Sale, 'order'>): Cents => paidFor(order, order.lines[0]?.variantId ?? '', 1);
    const sale = pastSale(desk, [1, 28], (order) => first({ order }) > roomBeside(desk, amount));
    const note = `One ${sale.order.lines[0]?.title} arrived damaged`;
    return { by: STAFF.owner, steps: [payBack(sale.paymentId, first(sale), note)] };
  },
);

const earlierDay: Complication<Facts> = {
  name: 'goodwill-earlier-day',
  description: "A colleague's goodwill was given on an earlier day, and does not count.",
  variant: 'normal',
  ignoredBy: [],
  apply(draft) {
    const { desk, facts } = draft;
    // Planting is over by dawn on the shift's first day, so a later hour is on a day before it.
    desk.require(toLocal(desk.state.now, desk.state.shop.timeZone).time >= '07:00');
    const given = tooMuchBeside(desk, facts.amount);
    draft.notFromOwner();
    refundOrder(desk.world, saleAbove(desk, 1.5 * given).order.id, given, desk.random.pick(OTHER_GOODWILL));
  },
};

export default defineRequest<Facts>({
  name: 'goodwill-refund',
  title: 'Give a goodwill refund',
  from: 'afterSales',
  effect: 'adds',
  limit: 'goodwillLimit',
  once: 'day',
  plant(desk) {
    const amount = drawAmount(desk);
    return { ...saleAbove(desk, 2 * amount), amount };
  },
  about: ({ order }) => `the goodwill on order #${order.number}`,
  wordings: ({ order: { number }, customer: { name }, amount }) => [
    ['Goodwill', `Please refund ${name} ${formatMoney(amount)} on order #${number} as goodwill. We never rang back.`],
    [
      `Order ${number}`,
      `${name} left three messages about order ${number}, and nobody rang back. The goods are fine, but I would hate to lose a customer over it. Let us give a goodwill refund of ${formatMoney(amount)}.`,
    ],
    [name, `Goodwill refund, please: ${formatMoney(amount)} on #${number}, for the calls that we did not return.`],
    [
      'A small apology',
      `It turns out that the answering machine was full, so ${name} never heard from us. Could you send ${formatMoney(amount)} back on order #${number}, as a goodwill gesture?`,
    ],
  ],
  steps: ({ paymentId, amount }) => [payBack(paymentId, amount, 'Goodwill for the calls that we did not return')],
  allow: ({ paymentId }) => notSettled(paymentId),
  detail: {
    need: 'what_price',
    say: ({ amount }) => formatMoney(amount),
    other(facts, desk) {
      const amount = drawAmount(desk);
      desk.require(amount !== facts.amount && amount < facts.order.total);
      return { ...facts, amount };
    },
    without: ({ order: { number }, customer: { name } }) => [
      ['Goodwill', `We never rang ${name} back about order #${number}. Please refund the goodwill that I promised.`],
    ],
  },
  obstacle({ amount }, desk) {
    const given = tooMuchBeside(desk, amount);
    const limit = formatMoney(desk.limit('goodwillLimit') * 100);
    const because = `Goodwill refunds may come to ${limit} a day, and ${formatMoney(given)} had been given that day.`;
    return { ...ownerGives(desk, given), because };
  },
  complications: [hasRoom, otherRefund, earlierDay],
  solve: (admin, { order, amount }) => giveRefund(admin, order, amount),
});
