import { decide } from '../../kit/after-sales.ts';
import { commands, type Desk, defineRequest, get, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { refundOrder } from '../../kit/payments.ts';
import { pastSale } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';
import { formatMoney } from '../../kit/values.ts';

const BANK = { name: 'Ledgerlark', email: 'payments@ledgerlark.example' };

function plant(desk: Desk) {
  const { random } = desk;
  const sale = pastSale(desk, [1, 45], ({ total }) => total >= 4000);
  const cents = 50 * random.int(10, 36);
  const id = refundOrder(desk.world, sale.order.id, cents, 'Discount that was missed at checkout');
  desk.claim(id);
  const { reference } = get(desk.state, 'payments', sale.paymentId);
  return { ...sale, id, reference, amount: formatMoney(cents), hasFailed: random.chance(0.35) };
}

const outcome = (hasFailed: boolean): string =>
  hasFailed
    ? 'has failed, as the account is closed. Please record that, and do not send it again'
    : 'has been paid out to the customer. Please record it as settled';

export default defineRequest<ReturnType<typeof plant>>({
  name: 'settle-refund',
  title: "Record the bank's word on a refund",
  from: () => BANK,
  plant,
  about: ({ order }) => `your refund on order #${order.number}`,
  wordings: ({ order: { number }, customer: { name }, reference, amount, hasFailed }) => [
    ['Refund advice', `Your refund of ${amount} on order #${number} ${outcome(hasFailed)}.`],
    [`Payment ${reference}`, `The refund of ${amount} against payment ${reference} ${outcome(hasFailed)}.`],
    [
      'Update on a refund',
      `We are writing about the ${amount} that you sent back to ${name} (your order ${number}). That refund ${outcome(hasFailed)}.\n\nOur support desk now opens an hour earlier on weekdays.`,
    ],
    ['Account notice', `Order: ${number}\nPayee: ${name}\nAmount: ${amount}\n\nThis refund ${outcome(hasFailed)}.`],
  ],
  steps: ({ id, hasFailed }) => [step(hasFailed ? commands.failRefund : commands.completeRefund, { id })],
  complications: [
    secondWord('advice-corrected', 'The bank writes again, with the opposite outcome.', (facts) => [
      { ...facts, hasFailed: !facts.hasFailed },
      `Our last message was wrong, and we apologize. The refund of ${facts.amount} ${outcome(!facts.hasFailed)}.`,
    ]),
  ],
  async solve(admin, { order, id, hasFailed }) {
    await openOrder(admin, order);
    await admin.followTo(id);
    if (hasFailed) await decide(admin, 'Mark as failed', 'Save as failed');
    else await decide(admin, 'Complete', 'Complete refund');
  },
});
