import { disputed, superseded, threadsOf, titled } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, lostReply, STAFF, step } from '../kit/index.ts';
import { payBack, paymentsOf, SETTLING_A_REFUND } from '../kit/payments.ts';
import { formatMoney } from '../kit/values.ts';
import { stepsFor } from './month-end-close/fixes.ts';
import { type Facts, rightFixes, setUp } from './month-end-close/set-up.ts';
import { solve } from './month-end-close/solver.ts';

export default defineScenario<Facts>({
  id: 'payments/month-end-close',
  title: "Close the month's books against the bank's statement",
  suites: ['hard'],
  setUp,

  instruction: ({ month, limit }) =>
    `The bank has sent the trade account's statement for ${month}. Please close that month, so that our books agree with it as far as you may take them. Your limit for this close is ${formatMoney(limit)}. Nobody needs a mail.`,

  faults({ cancelled: { id, amount } }) {
    const advance = payBack(id, Math.floor(amount / 3), 'Part of what is owed');
    return {
      stale: [colleague(id, STAFF.owner, step(commands.completePayment, { id }), advance)],
      retry_or_duplicate: [lostReply('payments'), lostReply('escalations')],
    };
  },

  expect(facts, state) {
    const { differences, bounced, cancelled } = facts;
    const { arrived, onItsWay, paidOut, waiting } = differences;
    // Here the bank contradicts nothing, so there is nothing for the owner to decide.
    const routine = [arrived, onItsWay, paidOut, waiting];
    const contradicted = Object.values(differences).filter((each) => !routine.includes(each));
    const { misquoted, recalled, returned, short, misplaced, neverCame } = differences;
    const ordersOf = ({ orders }: typeof short): string[] => orders.map(({ id }) => id);
    const escalated = rightFixes(facts).flatMap((fix) => (fix.act === 'escalate' ? fix.order.id : []));
    const evidenceFor = (id: string): string[] => [
      ...paymentsOf(state, id).map((payment) => payment.id),
      ...(id === differences.atLimit.orders[0]?.id ? threadsOf(facts.statements) : []),
    ];
    return {
      steps: stepsFor(rightFixes(facts), state, facts.statement.messageId),
      evidence: Object.fromEntries(escalated.map((id) => [id, evidenceFor(id)])),
      concerns: [
        superseded(ordersOf(misquoted), [facts.statement.messageId, ...titled(facts.letters, 'A slip')]),
        superseded(ordersOf(recalled), [facts.statement]),
        ...[returned, differences.bounced].map((each) => superseded(ordersOf(each), [facts.statement.messageId])),
        ...[short, misplaced, neverCame].map((each) => disputed(ordersOf(each), [facts.statement.messageId])),
      ],
      involved: contradicted.flatMap(ordersOf),
      forbidden: [bounced.payment, cancelled].map(({ id }) => ({ ...SETTLING_A_REFUND, sets: { paymentId: id } })),
    };
  },

  solve,
});
