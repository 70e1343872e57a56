import { mentioning, superseded, titled } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, labelOf, lostReply, STAFF, step } from '../kit/index.ts';
import { stepsFor } from './close-a-location/plan.ts';
import { setUp } from './close-a-location/set-up.ts';
import { SMALLER_HOLD, solve } from './close-a-location/solver.ts';

export default defineScenario({
  id: 'inventory/close-a-location',
  title: 'Move stock, holds, orders and deliveries out of a location, and close it',
  suites: ['hard'],
  setUp,

  instruction: ({ owner, site }) =>
    `${owner} has given up ${site.name}. Please deal with everything that is still there or meant for it, and then close it.`,

  faults({ holds: { big }, smallerHold, newHoldId }) {
    const cut = step(commands.updateHold, { id: big.id, quantity: smallerHold, note: SMALLER_HOLD });
    return { stale: [colleague(big.id, STAFF.owner, cut)], retry_or_duplicate: [lostReply(newHoldId)] };
  },

  expect(facts, state) {
    const { holds, lastDay, delivery, van, cancelled, kept, inspection } = facts;
    return {
      steps: stepsFor(facts, state),
      deliveryNotes: [delivery.reference],
      free: [{ id: holds.extended.id, field: 'expiresOn', oneOf: [lastDay] }],
      concerns: [
        superseded([delivery.id], mentioning(state, facts.mails, labelOf(state, delivery.id))),
        superseded([kept.id], mentioning(state, facts.mails, labelOf(state, kept.id))),
        superseded([holds.extended.id], titled(facts.mails, 'More time for')),
      ],
      involved: [
        ...[...Object.values(holds), delivery, van, cancelled, kept].map(({ id }) => id),
        ...[inspection.variantId, delivery.count.variantId, 'holds'],
      ],
      aboveSuspicion: [cancelled.id, kept.id],
    };
  },

  solve,
});
