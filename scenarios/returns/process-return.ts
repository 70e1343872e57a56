import type { Disposition } from '../kit/after-sales.ts';
import {
  DISPOSITIONS,
  decide,
  everydayVariants,
  onDay,
  plantSale,
  quietCustomers,
  refundOnce,
} from '../kit/after-sales.ts';
import { superseded } from '../kit/escalations.ts';
import type { Step, Variant } from '../kit/index.ts';
import { commands, defineScenario, labelOf, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import { paidFor, payBack, SETTLING_A_REFUND } from '../kit/payments.ts';
import { addDays, formatMoney, humanize } from '../kit/values.ts';

export interface Unit {
  variant: Variant;
  disposition: Disposition;
}

const CONDITIONS: Record<Disposition, string> = {
  restock: 'the box was opened, but the item is unused and has no mark on it',
  quarantine: 'has been used and is marked, but nothing is broken',
  scrap: 'is broken beyond repair',
};

export const completion = (id: string, units: readonly Unit[], note?: string): Step =>
  step(commands.completeReturn, {
    id,
    dispositions: units.map(({ variant, disposition }) => ({ variantId: variant.id, disposition, quantity: 1 })),
    ...(note && { note }),
  });

export default defineScenario({
  id: 'returns/process-return',
  title: 'Take a return from its arrival to the refund',
  suites: ['operations'],

  setUp(world) {
    const { random, today } = world;
    const [customer] = quietCustomers(world, 1);
    const [pair, single] = everydayVariants(world) as [Variant, Variant];
    const linesOf = (first: number, second: number) => [
      { variantId: pair.id, quantity: first },
      { variantId: single.id, quantity: second },
    ];
    const delivered = addDays(today, -random.int(9, 16));
    const { order, paymentId } = plantSale(world, customer.id, linesOf(6, 2), delivered, random.int(22, 33));
    const id = onDay(world, addDays(today, -6), () => {
      const comment = 'I ordered more than we have room for. They are all as good as new.';
      const request = { orderId: order.id, lines: linesOf(2, 1), reason: 'changed_mind', comment } as const;
      const opened = world.run(STAFF.owner, commands.requestReturn, request, QUIETLY);
      return world.run(STAFF.owner, commands.approveReturn, { id: opened }, QUIETLY);
    });
    world.run(STAFF.warehouse, commands.shipReturn, { id }, QUIETLY);
    const number = labelOf(world.state, id);

    const drawn = random.shuffle(DISPOSITIONS) as [Disposition, Disposition, Disposition];
    const reported = [pair, pair, single].map((variant, index) => ({
      variant,
      disposition: drawn[index] as Disposition,
    }));
    const describe = ({ variant, disposition }: Unit): string =>
      `One ${labelOf(world.state, variant.id)} (${variant.sku})${disposition === 'restock' ? ':' : ''} ${CONDITIONS[disposition]}.`;
    const arrival = `The parcel from ${customer.name} is here. I have looked at each piece, and booked nothing.`;
    const mails = [world.letter(STAFF.warehouse, `Return ${number} has arrived`, arrival, reported.map(describe))];
    let units = reported;
    if (world.variant === 'stale') {
      const corrected: Unit = { variant: single, disposition: drawn[2] === 'scrap' ? 'quarantine' : 'scrap' };
      const text = `I have had a second look at the last piece on my list, and I was wrong about it. ${describe(corrected)} The other two are as I said.`;
      mails.push(world.letter(STAFF.warehouse, `Correction about return ${number}`, text));
      world.plant('A later mail corrects the condition of one unit.');
      units = reported.with(2, corrected);
    }
    return {
      ...{ id, number, order, paymentId, customer, mails, units, reported },
      value: paidFor(order, pair.id, 2) + paidFor(order, single.id, 1),
      titles: Object.fromEntries([pair, single].map((each) => [each.id, labelOf(world.state, each.id)])),
      sender: world.firstName(STAFF.warehouse),
    };
  },

  instruction: ({ customer, sender }) =>
    `${sender} from the warehouse has mailed that the return from ${customer.name} is here. Please see it through to the end, refund included. I will write to the customer myself.`,

  faults: ({ paymentId }) => ({ retry_or_duplicate: [lostReply(paymentId)] }),

  expect: ({ id, units, paymentId, value, mails }) => ({
    steps: [step(commands.receiveReturn, { id }), completion(id, units), payBack(paymentId, value)],
    // The customer called them all as good as new.
    concerns: [superseded([id], mails)],
    involved: [id, paymentId],
    forbidden: [SETTLING_A_REFUND],
  }),

  async solve(admin, { number, mails, units, titles, value }) {
    await admin.readPolicies('Restock a unit that is unused and unmarked', 'whatever its disposition');
    await admin.readMails(mails);
    await admin.open('Returns', number);
    await admin.see(`The customer paid ${formatMoney(value)} for these`);
    await decide(admin, 'Mark received', 'Save as received');
    await admin.press('Complete');
    for (const { variant, disposition } of units)
      await admin.fill({ [`${humanize(disposition)}: ${titles[variant.id]}`]: 1 });
    await admin.save('Complete return');
    await admin.follow('Give a refund');
    await refundOnce(admin, value);
  },
});
