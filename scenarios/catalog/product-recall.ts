import { escalate, shippingEvidence, superseded } from '../kit/escalations.ts';
import type { State, Step } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, LOCATIONS, lostReply, STAFF, step } from '../kit/index.ts';
import { moveUnits } from '../kit/inventory.ts';
import { callOff, ownerAdvances, payBack, SETTLING_A_REFUND } from '../kit/payments.ts';
import { type Recall, setUp } from './product-recall/set-up.ts';
import { COLLEAGUES_TAG, solve } from './product-recall/solver.ts';

export const addTag = (state: State, id: string, tag: string): Step =>
  step(commands.updateCustomer, { id, tags: [...get(state, 'customers', id).tags, tag] });

export const withdraw = (id: string): Step => step(commands.updateVariant, { id, offered: false });

function recallSteps(recall: Recall, state: State): Step[] {
  const { hold, open, shipped, quarantine, refunds, warned, tag, soldOut } = recall;
  return [
    step(commands.releaseHold, { id: hold.id }),
    step(commands.moveOrder, { id: open.moved.order.id, locationId: LOCATIONS.depot }),
    ...callOff(state, open.tooLarge.order),
    ...callOff(state, open.late.order),
    ...quarantine.map(({ id, quantity }) => moveUnits(id, quantity, 'available', 'qualityControl')),
    ...refunds.map(({ paymentId, value }) => payBack(paymentId, value - get(state, 'payments', paymentId).refunded)),
    escalate(shipped.overLimit.order.id, 'needs_approval', recall.logMail.threadId),
    ...warned.map(({ id }) => addTag(state, id, tag)),
    withdraw(soldOut.variantId),
  ];
}

export default defineScenario({
  id: 'catalog/product-recall',
  title: 'Recall one batch from the shelves, the orders and the customers',
  suites: ['hard'],
  setUp,

  instruction: ({ range }) =>
    `We have to recall a batch of the ${range.title}. Please carry the recall out, from start to finish.`,

  faults({ advance, shipped: { added, partlyRefunded } }) {
    const { id, tags } = added.customer;
    const tagging = step(commands.updateCustomer, { id, tags: [...tags, COLLEAGUES_TAG] });
    return {
      stale: [ownerAdvances(advance), colleague(id, STAFF.marketing, tagging)],
      retry_or_duplicate: [lostReply(partlyRefunded.paymentId), lostReply(advance.paymentId), lostReply('escalations')],
    };
  },

  expect(recall, state) {
    const { range, open, shipped, notice, correction, logMail } = recall;
    const { order: overLimit, paymentId } = shipped.overLimit;
    const orderIds = [...Object.values(open), ...Object.values(shipped)].map(({ order }) => order.id);
    return {
      steps: recallSteps(recall, state),
      evidence: { [overLimit.id]: [notice.threadId, paymentId, ...shippingEvidence(state, overLimit.id)] },
      concerns: [shipped.cleared, shipped.added].map(({ order }) => superseded([order.id], [correction, logMail])),
      involved: [range.id, recall.ordered.variantId, recall.held.variantId, recall.hold.id, ...orderIds],
      forbidden: [SETTLING_A_REFUND],
      visual: [{ name: 'colors-on-offer', path: `/shop/products/${range.handle}`, region: '.product' }],
    };
  },

  solve,
});
