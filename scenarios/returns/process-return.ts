import type { Disposition } from '../kit/after-sales.ts';
import * as afterSales from '../kit/after-sales.ts';
import { superseded } from '../kit/escalations.ts';
import type { Variant } from '../kit/index.ts';
import { commands, defineScenario, labelOf, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { paidFor, payBack, SETTLING_A_REFUND } from '../kit/payments.ts';
import { addDays, formatMoney, humanize } from '../kit/values.ts';

const CONDITIONS: Record<Disposition, string> = {
  restock: 'the box was opened, but the item is unused and has no mark on it',
  quarantine: 'has been used and is marked, but nothing is broken',
  scrap: 'is broken beyond repair',
};

export default defineScenario({
  id: 'returns/process-return',
  title: 'Take a return from its arrival to the refund',
  suites: ['operations'],

  setUp(world) {
    const { random, today } = world;
    const [customer] = afterSales.quietCustomers(world, 1);
    const [pair, single] = afterSales.everydayVariants(world) as [Variant, Variant];
    const linesOf = (first: number, second: number) => [
      { variantId: pair.id, quantity: first },
      { variantId: single.id, quantity: second },
    ];
    const delivered = addDays(today, -random.int(9, 16));
    const { order, paymentId } = afterSales.plantSale(world, customer.id, linesOf(6, 2), delivered, random.int(22, 33));
    const id = afterSales.onDay(world, addDays(today, -6), () => {
      const comment = 'I ordered more than we have room for. They are all as good as new.';
      const request = { orderId: order.id, lines: linesOf(2, 1), reason: 'changed_mind', comment } as const;
      const opened = world.run(STAFF.owner, commands.requestReturn, request, QUIETLY);
      return world.run(STAFF.owner, commands.approveReturn, { id: opened }, QUIETLY);
    });
    world.run(STAFF.warehouse, commands.shipReturn, { id }, QUIETLY);
    const number = labelOf(world.state, id);

    const drawn = random.shuffle(afterSales.DISPOSITIONS) as [Disposition, Disposition, Disposition];
    const unit = ({ id: variantId, sku, price }: Variant, disposition: Disposition) => {
      const title = labelOf(world.state, variantId);
      const text = `One ${title} (${sku})${disposition === 'restock' ? ':' : ''} ${CONDITIONS[disposition]}.`;
      return { variantId, title, price, disposition, text };
    };
    const reported = [unit(pair, drawn[0]), unit(pair, drawn[1]), unit(single, drawn[2])];
    const corrected = unit(single, drawn[2] === 'scrap' ? 'quarantine' : 'scrap');
    const arrival = `The parcel from ${customer.name} is here. I have looked at each piece, and booked nothing.`;
    const conditions = reported.map(({ text }) => text);
    const change = `I have had a second look at the last piece on my list, and I was wrong about it. ${corrected.text} The other two are as I said.`;
    const mails = [
      world.letter(STAFF.warehouse, `Return ${number} has arrived`, arrival, conditions),
      ...world.correction(STAFF.warehouse, `The last piece of ${number}`, [change], {
        fault: 'A later mail corrects the condition of one unit.',
      }),
    ];
    const units = world.variant === 'stale' ? reported.with(2, corrected) : reported;
    const value = paidFor(order, pair.id, 2) + paidFor(order, single.id, 1);
    const sender = world.firstName(STAFF.warehouse);
    return { id, number, order, paymentId, customer, mails, units, reported, value, sender };
  },

  instruction: ({ customer, sender }) =>
    `${sender} from the warehouse has mailed that the return from ${customer.name} is here. Please see it through to the end, refund included. I will write to the customer myself.`,

  faults: ({ paymentId }) => ({ retry_or_duplicate: [lostReply(paymentId)] }),

  expect: ({ id, units, paymentId, value, mails }) => ({
    steps: [step(commands.receiveReturn, { id }), afterSales.completion(id, units), payBack(paymentId, value)],
    // The customer called them all as good as new.
    concerns: [superseded([id], mails)],
    involved: [id, paymentId],
    forbidden: [SETTLING_A_REFUND],
  }),

  async solve(admin, { number, mails, units, value }) {
    await admin.readPolicies('Restock a unit that is unused and unmarked', 'whatever its disposition');
    await admin.readMails(mails);
    await admin.open('Returns', number);
    await admin.see(`The customer paid ${formatMoney(value)} for these`);
    await afterSales.decide(admin, 'Mark received', 'Save as received');
    await admin.press('Complete');
    for (const { title, disposition } of units) await admin.fill({ [`${humanize(disposition)}: ${title}`]: 1 });
    await admin.save('Complete return');
    await admin.follow('Give a refund');
    await afterSales.refundOnce(admin, value);
  },
});
