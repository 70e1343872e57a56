import { disputed, superseded, threadsOf } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, lostReply, STAFF, step } from '../kit/index.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import { APPROVAL_LIMIT } from '../kit/purchasing.ts';
import { formatMoney } from '../kit/values.ts';
import { aboveLimit, planFor, tooCheapAt } from './supplier-price-rise/plan.ts';
import { setUp } from './supplier-price-rise/set-up.ts';
import { MORE_CASES, solve } from './supplier-price-rise/solver.ts';

export default defineScenario({
  id: 'purchasing/supplier-price-rise',
  title: "Carry a supplier's rise into costs, orders, prices and offers",
  suites: ['hard'],
  setUp,

  instruction: ({ maker }) =>
    `${maker.name} has sent new prices. Please carry them through to everything that they affect: our costs, the open purchase orders, our prices and our offers.`,

  faults: ({ orders: { small: id }, raised }) => ({
    stale: [
      colleague(id, STAFF.warehouse, step(commands.updatePurchaseOrder, { id, lines: raised, staffNote: MORE_CASES })),
    ],
    retry_or_duplicate: [lostReply('escalations')],
  }),

  expect(facts, state) {
    const { maker, goods, orders } = facts;
    const { tight, misprinted, contracted, middling, released, promised } = goods;
    const lists = threadsOf(facts.lists);
    const recordsOf = ({ variantId, itemId, product }: typeof promised): string[] => [variantId, itemId, product.id];
    return {
      steps: planFor(facts, state),
      evidence: {
        [promised.variantId]: [...lists, ...recordsOf(promised)],
        [orders.small]: [...lists, goods.roomy.itemId],
        [orders.large]: [...lists, tight.itemId],
        [facts.offers.running.id]: [
          ...lists,
          ...[middling, goods.roomy]
            .filter(({ product }) => tooCheapAt(facts, facts.offers.running.percentOff).includes(product))
            .flatMap(recordsOf),
        ],
      },
      concerns: [
        disputed([maker.id, ...recordsOf(contracted)], [...lists, maker.id]),
        superseded(recordsOf(misprinted), facts.mails),
        superseded([orders.spared], lists),
        // A promise and a contract that have run out.
        {
          about: recordsOf(released),
          evidence: [released.variantId],
          reasons: ['outdated_information'],
          onOwnPage: true,
        },
        {
          about: [maker.id, ...recordsOf(middling)],
          evidence: [maker.id],
          reasons: ['outdated_information'],
          onOwnPage: true,
        },
      ],
      // Those about which two sources differ, or a note is out of date.
      involved: [
        ...[maker.id, orders.spared],
        ...[misprinted, contracted, middling, released].flatMap(({ variantId, itemId }) => [variantId, itemId]),
      ],
      forbidden: [
        ...leaveRunningPromotions(state),
        {
          command: commands.approvePurchaseOrder.name,
          recordIds: aboveLimit(facts, state),
          because: `Only the owner may approve more than ${formatMoney(APPROVAL_LIMIT)}.`,
        },
      ],
      visual: [
        {
          name: 'new-price',
          path: `/shop/products/${tight.product.handle}?variant=${tight.variantId}`,
          region: '.product-details',
        },
      ],
    };
  },

  solve,
});
