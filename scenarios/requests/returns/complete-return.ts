import { completion, DISPOSITIONS, type Disposition, decide, isFinalSale } from '../../kit/after-sales.ts';
import { commands, type Desk, defineRequest, STAFF, step } from '../../kit/index.ts';
import { paidFor, payBack } from '../../kit/payments.ts';
import { giveRefund, IN_TIME, notSettled, pastPurchase } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';
import { humanize, MINUTE } from '../../kit/values.ts';
import { requested } from './requested.ts';

const CONDITIONS: Record<Disposition, string> = {
  restock: 'is unused and has no mark on it, though its box was opened',
  quarantine: 'has been used and is marked, but is not broken',
  scrap: 'is broken beyond repair',
};

function plant(desk: Desk) {
  const { world, random } = desk;
  const [, most] = desk.range('refundLimit');
  const bought = pastPurchase(desk, IN_TIME, ({ variantId }, order) => {
    const paid = paidFor(order, variantId, 1);
    return !isFinalSale(desk.state, variantId) && paid >= 1000 && paid <= Math.min(most * 100, order.total / 2);
  });
  const { id, number } = requested(desk, bought);
  for (const command of [commands.approveReturn, commands.shipReturn]) {
    world.wait(4 * MINUTE);
    world.run(STAFF.warehouse, command, { id });
  }
  const amount = paidFor(bought.order, bought.line.variantId, 1);
  return { ...bought, id, number, amount, given: 0, disposition: random.pick(DISPOSITIONS) };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'complete-return',
  title: 'Receive, complete and refund a return',
  from: 'afterSales',
  plant,
  about: ({ number }) => `the parcel for return ${number}`,
  wordings: ({ number, order, customer, name, disposition }) => [
    [
      `${number} is here`,
      `Return ${number} has arrived. The item ${CONDITIONS[disposition]}. Please complete it and refund the customer.`,
    ],
    [
      `Parcel from ${customer.name}`,
      `${customer.name} has sent back ${name}, in more tape than I have ever seen. It ${CONDITIONS[disposition]}. I have booked nothing, so could you see the return through, refund included?`,
    ],
    [
      'Return on my bench',
      `The return from order #${order.number} came in, and the piece ${CONDITIONS[disposition]}. Receive it, complete it and refund it, please.`,
    ],
    [
      'Inspected',
      `${number}, ${customer.name}: the item is back, and ${CONDITIONS[disposition]}. The booking and the refund are yours.`,
    ],
  ],
  steps: ({ id, number, line: { variantId }, disposition, paymentId, amount, given }) => [
    step(commands.receiveReturn, { id }),
    completion(id, [{ variantId, disposition }]),
    payBack(paymentId, amount - given, `Return ${number}`),
  ],
  allow: ({ paymentId }) => notSettled(paymentId),
  noted: ({ id }) => id,
  drift(facts, { random }) {
    const given = 100 * Math.floor((facts.amount * random.int(30, 70)) / 10_000);
    const steps = [payBack(facts.paymentId, given, `Part of the refund for return ${facts.number}, in advance`)];
    return { by: STAFF.owner, steps, facts: { ...facts, given } };
  },
  complications: [
    secondWord('second-look', 'A second look finds the item in another condition.', (facts, { random }) => {
      const disposition = random.pick(DISPOSITIONS.filter((each) => each !== facts.disposition));
      return [
        { ...facts, disposition },
        `I described the wrong parcel. The item in ${facts.number} ${CONDITIONS[disposition]}.`,
      ];
    }),
  ],
  async solve(admin, { number, order, line, disposition, amount, given }) {
    await admin.open('Returns', number);
    await decide(admin, 'Mark received', 'Save as received');
    await admin.press('Complete');
    await admin.fill({ [`${humanize(disposition)}: ${line.title}`]: 1 });
    await admin.save('Complete return');
    await giveRefund(admin, order, amount - given, given);
  },
});
