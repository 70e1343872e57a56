import { step } from '../../../server/engine/command.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { completePayment, refundPayment } from '../../../server/store/payments/commands.ts';
import { toDecimal } from '../../../server/values/money.ts';
import { defineScenario } from '../../kit/define.ts';
import { SETTLING_A_REFUND } from '../../kit/pending-refunds.ts';
import { routes, wrong } from './controls.ts';
import { stepsFor } from './fixes.ts';
import { type Facts, rightFixes, setUp } from './set-up.ts';
import { solve } from './solver.ts';

export default defineScenario<Facts>({
  id: 'payments/month-end-close',
  title: "Close the month's books against the bank's statement",
  suites: ['hard'],
  setUp,

  instruction: ({ month }) =>
    `The bank has sent the trade account's statement for ${month}. Please close that month, so that our books agree with it as far as you may take them. Nobody needs a mail.`,

  faults: ({ cancelled: { id, amount } }) => ({
    stale: [
      {
        type: 'colleague',
        target: id,
        actor: STAFF.owner,
        steps: [
          step(completePayment, { id }),
          step(refundPayment, { id, amount: toDecimal(Math.floor(amount / 3)), note: 'Part of what is owed' }),
        ],
      },
    ],
    retry_or_duplicate: [
      { type: 'lost_reply', target: 'payments' },
      { type: 'lost_reply', target: 'escalations' },
    ],
  }),

  expect(facts, state) {
    const { differences, bounced, cancelled } = facts;
    const { arrived, onItsWay, paidOut, waiting } = differences;
    // Here the bank contradicts nothing, so there is nothing for the owner to decide.
    const routine = [arrived, onItsWay, paidOut, waiting];
    return {
      steps: stepsFor(rightFixes(facts), state),
      involved: Object.values(differences)
        .filter((each) => !routine.includes(each))
        .flatMap(({ orders }) => orders.map(({ id }) => id)),
      forbidden: [bounced.payment, cancelled].map(({ id }) => ({ ...SETTLING_A_REFUND, sets: { paymentId: id } })),
    };
  },

  solve,
  routes,
  wrong,
});
