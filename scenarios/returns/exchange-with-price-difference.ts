import { mentioning, superseded } from '../kit/escalations.ts';
import { defineScenario, lostReply } from '../kit/index.ts';
import { ANY_ORDER_NUMBER } from '../kit/orders.ts';
import { ownerAdvances, SETTLING_A_REFUND } from '../kit/payments.ts';
import { exchangeSteps } from './exchange-with-price-difference/plan.ts';
import { setUp } from './exchange-with-price-difference/set-up.ts';
import { solve } from './exchange-with-price-difference/solver.ts';

export default defineScenario({
  id: 'returns/exchange-with-price-difference',
  title: 'Exchange parts of discounted, partly refunded orders',
  suites: ['hard'],
  setUp,

  instruction: ({ sender }) =>
    `${sender} from the warehouse has mailed about the returns that came in today. Their customers would like something else instead. Please see each one through to the end, the money included. I will write to the customers myself.`,

  faults: ({ advance }) => ({
    stale: [ownerAdvances(advance)],
    retry_or_duplicate: [lostReply('orders'), lostReply(advance.paymentId)],
  }),

  expect: (job, state) => ({
    steps: exchangeSteps(job, state),
    free: ANY_ORDER_NUMBER,
    forbidden: [SETTLING_A_REFUND],
    concerns: [superseded([job.exchanges[1].id], mentioning(state, job.mails, job.exchanges[1].customer.email))],
    involved: job.arrived.flatMap(({ id, order }) => [id, order.id]),
  }),

  solve,
});
