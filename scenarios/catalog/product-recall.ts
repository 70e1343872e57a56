import { shippingEvidence, superseded } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, lostReply, STAFF, step } from '../kit/index.ts';
import { ownerAdvances, SETTLING_A_REFUND } from '../kit/payments.ts';
import { recallSteps } from './product-recall/plan.ts';
import { setUp } from './product-recall/set-up.ts';
import { COLLEAGUES_TAG, solve } from './product-recall/solver.ts';

export default defineScenario({
  id: 'catalog/product-recall',
  title: 'Recall one batch from the shelves, the orders and the customers',
  suites: ['hard'],
  setUp,

  instruction: ({ range }) =>
    `We have to recall a batch of the ${range.title}. Please carry the recall out, from start to finish.`,

  faults: ({ advance, shipped: { added, partlyRefunded } }) => ({
    stale: [
      ownerAdvances(advance),
      colleague(
        added.customer.id,
        STAFF.marketing,
        step(commands.updateCustomer, { id: added.customer.id, tags: [...added.customer.tags, COLLEAGUES_TAG] }),
      ),
    ],
    retry_or_duplicate: [lostReply(partlyRefunded.paymentId), lostReply(advance.paymentId), lostReply('escalations')],
  }),

  expect: (recall, state) => ({
    steps: recallSteps(recall, state),
    evidence: {
      [recall.shipped.overLimit.order.id]: [
        recall.notice.threadId,
        recall.shipped.overLimit.paymentId,
        ...shippingEvidence(state, recall.shipped.overLimit.order.id),
      ],
    },
    concerns: [recall.shipped.cleared, recall.shipped.added].map(({ order }) =>
      superseded([order.id], [recall.correction, recall.logMail]),
    ),
    involved: [
      ...[recall.range.id, recall.ordered.variantId, recall.held.variantId, recall.hold.id],
      ...[...Object.values(recall.open), ...Object.values(recall.shipped)].map(({ order }) => order.id),
    ],
    forbidden: [SETTLING_A_REFUND],
    visual: [{ name: 'colors-on-offer', path: `/shop/products/${recall.range.handle}`, region: '.product' }],
  }),

  solve,
});
