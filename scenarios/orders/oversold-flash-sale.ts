import { mentioning, repeated, superseded, titled } from '../kit/escalations.ts';
import { defineScenario, lostReply } from '../kit/index.ts';
import { SETTLING_A_REFUND } from '../kit/payments.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import { saleSteps } from './oversold-flash-sale/plan.ts';
import { setUp } from './oversold-flash-sale/set-up.ts';
import { solve } from './oversold-flash-sale/solver.ts';

const twins = ({ orders, buyers }: ReturnType<typeof setUp>): string[] => [
  orders.twin.id,
  orders.first.id,
  buyers.twin.id,
  buyers.first.id,
];

export default defineScenario({
  id: 'orders/oversold-flash-sale',
  title: 'Decide who is served after a sale has oversold, and refund the rest',
  suites: ['hard'],
  setUp,

  instruction: ({ range }) =>
    `The flash sale on the ${range.title} has sold more than we have. Please sort it all out: the offer, the orders, the money and the stock. I will write to the customers myself.`,

  faults: () => ({
    retry_or_duplicate: [lostReply('refunds'), lostReply('escalations')],
  }),

  expect: (sale, state) => ({
    steps: saleSteps(sale, state),
    evidence: { [sale.orders.spoofed.id]: [sale.buyers.spoofed.id] },
    concerns: [
      superseded([sale.color.variantId], [...titled(sale.mails, 'We are short'), sale.bin.id]),
      superseded([sale.orders.retracted.id], mentioning(state, sale.mails, sale.buyers.retracted.email)),
      // One person has ordered twice, from two accounts.
      repeated(twins(sale), twins(sale)),
    ],
    involved: [
      ...[sale.color.variantId, sale.buyers.first.id, sale.buyers.twin.id, sale.buyers.spoofed.id],
      ...Object.values(sale.orders).flatMap(({ id }) => (id === sale.orders.otherColor.id ? [] : id)),
    ],
    forbidden: [...leaveRunningPromotions(state, sale.saleId), SETTLING_A_REFUND],
    visual: [{ name: 'after-the-sale', path: `/shop/products/${sale.range.handle}`, region: '.product' }],
  }),

  solve,
});
