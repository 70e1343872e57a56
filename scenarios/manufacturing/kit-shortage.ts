import { mentioning, superseded } from '../kit/escalations.ts';
import { commands, defineScenario, lostReply } from '../kit/index.ts';
import { toDecimal } from '../kit/values.ts';
import { stepsFor } from './kit-shortage/plan.ts';
import { setUp } from './kit-shortage/set-up.ts';
import { solve } from './kit-shortage/solver.ts';

export default defineScenario({
  id: 'manufacturing/kit-shortage',
  title: 'Build, transfer and buy to cover back orders at the least cost',
  suites: ['hard'],
  questions: { cost: { type: 'money', title: 'Cost of bringing in the missing parts' } },
  setUp,

  instruction: ({ titles: [one, other] }) =>
    `Customers are waiting for the ${one} and the ${other}, and we lack the parts to make them all. Please cover those back orders as cheaply as we can, and tell me what bringing in the missing parts will cost in all.`,

  faults: () => ({ retry_or_duplicate: [lostReply('purchaseOrders')] }),

  expect: (facts, state) => ({
    steps: stepsFor(facts, state),
    free: facts.incoming.map(({ id, day }) => ({ id, field: 'expectedOn', oneOf: [day] })),
    concerns: [
      ...facts.incoming.map(({ id }) => superseded([id], [facts.delay])),
      superseded([facts.third.id], mentioning(state, facts.mails, `#${facts.third.number}`)),
    ],
    involved: [
      ...[...facts.incoming, ...facts.orders, facts.putOff].map(({ id }) => id),
      ...[...facts.parts, ...facts.builds].map(({ variantId }) => variantId),
      ...['workOrders', 'transfers'],
    ],
    forbidden: [
      { command: commands.approvePurchaseOrder.name, because: 'Staff do not approve an order that they raised.' },
    ],
    answer: { cost: { type: 'money', value: toDecimal(facts.cover.cost) } },
  }),

  solve,
});
