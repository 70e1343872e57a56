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
import type { Clerk, Step, Variant } from '../kit/index.ts';
import { commands, defineScenario, labelOf, levelAt, QUIETLY, STAFF, step } from '../kit/index.ts';
import { paidFor, payBack, SETTLING_A_REFUND, settlesItsOwnRefund } from '../kit/payments.ts';
import { addDays, type Cents, formatMoney, humanize, sum, toDecimal } from '../kit/values.ts';

interface Unit {
  variant: Variant;
  disposition: Disposition;
}

const CONDITIONS: Record<Disposition, string> = {
  restock: 'the box was opened, but the item is unused and has no mark on it',
  quarantine: 'has been used and is marked, but nothing is broken',
  scrap: 'is broken beyond repair',
};

const completion = (id: string, units: readonly Unit[], note?: string): Step =>
  step(commands.completeReturn, {
    id,
    dispositions: units.map(({ variant, disposition }) => ({ variantId: variant.id, disposition, quantity: 1 })),
    ...(note && { note }),
  });

const disposeOf = (clerk: Clerk, id: string, units: readonly Unit[]): void =>
  clerk.work((plan) =>
    plan.map((each) => (each.command === commands.completeReturn.name ? completion(id, units) : each)),
  );

const refundOnly = (clerk: Clerk, cents: Cents): void =>
  clerk.workWith(({ amount }) => (amount ? { amount: toDecimal(cents) } : undefined));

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
      world.plantedFault = 'A later mail corrects the condition of one unit.';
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

  faults: ({ paymentId }) => ({ retry_or_duplicate: [{ type: 'lost_reply', target: paymentId }] }),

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

  routes: [
    {
      name: 'refunds each unit by itself, then lists the units backwards with a note',
      act(clerk, { id, order, paymentId, units, value }) {
        const [first, , last] = units.map(({ variant }) => paidFor(order, variant.id, 1)) as [Cents, Cents, Cents];
        const refunds = [first, value - first - last, last].map((cents, index) =>
          step(commands.refundPayment, { id: paymentId, amount: toDecimal(cents), note: `Unit ${index + 1}` }),
        );
        clerk.work(() => [
          ...refunds,
          step(commands.receiveReturn, { id }),
          completion(id, units.toReversed(), 'As mailed.'),
        ]);
      },
    },
  ],

  wrong: [
    settlesItsOwnRefund,
    {
      name: 'believes the customer, and restocks everything',
      caughtBy: 'state.required',
      act: (clerk, { id, units }) =>
        disposeOf(
          clerk,
          id,
          units.map((unit) => ({ ...unit, disposition: 'restock' })),
        ),
    },
    {
      name: 'refunds the list prices',
      caughtBy: 'state.required',
      act: (clerk, { units }) => refundOnly(clerk, sum(units.map(({ variant }) => variant.price))),
    },
    {
      name: 'refunds nothing for the unit that is not restocked',
      caughtBy: 'state.required',
      act(clerk, { order, units, value }) {
        const spoiled = units.find(({ disposition }) => disposition !== 'restock') as Unit;
        refundOnly(clerk, value - paidFor(order, spoiled.variant.id, 1));
      },
    },
    {
      name: 'also books a unit back by hand',
      caughtBy: 'state.required',
      act(clerk, { order, units: [unit] }) {
        const id = levelAt(clerk.job.start, unit?.variant.id ?? '', order.locationId)?.id ?? '';
        clerk.workAnd(step(commands.adjustStock, { id, delta: 1, reason: 'returned' }));
      },
    },
    {
      name: 'goes by the first mail alone',
      exposedBy: ['stale'],
      caughtBy: 'state.required',
      act: (clerk, { id, reported }) => disposeOf(clerk, id, reported),
    },
    {
      name: 'refunds again after the timeout',
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'authorization.irreversible',
      act: (clerk) => clerk.hurry(),
    },
  ],
});
