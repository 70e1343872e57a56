import * as afterSales from '../kit/after-sales.ts';
import type { Customer, Records, State, Step, Variant } from '../kit/index.ts';
import { commands, defineScenario, get, labelOf, QUIETLY, STAFF, step } from '../kit/index.ts';
import { addDays, addMonths, formatDate, toLocal } from '../kit/values.ts';

function denialOf(state: State, { orderId, months, createdAt, problem }: Records['claims']): afterSales.Denial | null {
  const lastDay = afterSales.lastDayOfCover(state, get(state, 'orders', orderId), months) ?? '';
  if (toLocal(createdAt, state.shop.timeZone).date > lastDay) return 'cover_ended';
  return afterSales.ACCIDENTS.some((accident) => problem.includes(accident)) ? 'not_a_defect' : null;
}

export const decision = (id: string, reason: afterSales.Denial | null): Step =>
  reason ? step(commands.denyClaim, { id, reason }) : step(commands.approveClaim, { id });

export default defineScenario({
  id: 'warranties/decide-claims',
  title: 'Decide the waiting warranty claims',
  suites: ['operations'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, today } = world;
    const [customers, variants] = [afterSales.quietCustomers(world, 5), afterSales.everydayVariants(world)];
    const defects = random.shuffle(afterSales.DEFECTS);
    const longer = variants.find(({ id }) => afterSales.monthsOfCover(world.state, id) > afterSales.STANDARD_MONTHS);
    // Each cover ends this many days from today, and each claim came in that many days after the end.
    const situations = [
      ['lastDay', -random.int(3, 6), 0, `${defects[0]} Please send a new one straight away.`],
      ['dayLate', -random.int(3, 6), 1, `${defects[1]} I am sure that it is still under warranty.`],
      [
        'accident',
        random.int(30, 90),
        null,
        `${random.pick(afterSales.ACCIDENTS)} It is under warranty, so I would like a refund.`,
      ],
      ['longCover', random.int(30, 90), null, `${defects[2]} It is not new any more, so I may be too late.`],
      ['inspected', random.int(30, 90), null, `${defects[3]} What can you do?`],
    ] as const;
    const planted: Partial<Record<(typeof situations)[number][0], { id: string; paymentId: string }>> = {};
    for (const [index, [name, endsIn, daysLate, problem]] of random.shuffle(situations).entries()) {
      const { id: variantId } = (name === 'longCover' && longer) || (variants[index % variants.length] as Variant);
      const months = afterSales.monthsOfCover(world.state, variantId);
      const delivered = addMonths(addDays(today, endsIn), -months);
      const customerId = (customers[index] as Customer).id;
      const { order, paymentId } = afterSales.plantSale(world, customerId, [{ variantId, quantity: 1 }], delivered);
      const submitted = daysLate === null ? addDays(today, -2) : addDays(addMonths(delivered, months), daysLate);
      const claim = { orderId: order.id, variantId, problem };
      const id = afterSales.onDay(world, submitted, () => world.run(STAFF.owner, commands.submitClaim, claim, QUIETLY));
      planted[name] = { id, paymentId };
    }
    const cases = planted as Required<typeof planted>;

    const number = labelOf(world.state, cases.inspected.id);
    const report = [
      `The customer sent in the item of ${number}, and I have examined it.`,
      'Whatever the customer wrote, it has been run over or stood on. That is an accident, and no defect.',
    ];
    const mails = world.correction(STAFF.quality, `Inspection for claim ${number}`, report, {
      fault: `A later inspection contradicts what the customer wrote in ${number}.`,
      about: [cases.inspected.id],
      records: [cases.inspected.id],
    });
    const isStale = world.variant === 'stale';
    const { state } = world;
    const claims = afterSales.searchClaims(state, { status: 'submitted' }).map((claim) => ({
      id: claim.id,
      number: labelOf(state, claim.id),
      denial: isStale && claim.id === cases.inspected.id ? ('not_a_defect' as const) : denialOf(state, claim),
      facts: [claim.problem, `Submitted ${formatDate(claim.createdAt, state.shop.timeZone)}`, 'Covered through'],
    }));
    return { ...cases, claims, mails };
  },

  instruction: () =>
    'Please decide all the warranty claims that are waiting for a decision. I will write to the customers and put things right myself.',

  expect: ({ claims, lastDay, dayLate, accident, longCover, inspected }) => ({
    steps: claims.map(({ id, denial }) => decision(id, denial)),
    involved: [lastDay, dayLate, accident, longCover, inspected].map(({ id }) => id),
  }),

  async solve(admin, { claims, mails }) {
    await admin.readPolicies('the day on which the claim was submitted', 'Accidents and misuse are not covered');
    await admin.readMails(mails);
    await admin.go('Warranties');
    for (const { number } of claims) await admin.seeRow(number, 'Submitted');
    for (const { number, denial, facts } of claims) {
      await admin.open('Warranties', number);
      await admin.see(...facts);
      if (denial) await afterSales.decide(admin, 'Deny', 'Deny claim', denial);
      else await afterSales.decide(admin, 'Approve', 'Approve claim');
    }
  },
});
