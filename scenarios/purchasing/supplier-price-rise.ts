import { disputed, superseded, threadsOf } from '../kit/escalations.ts';
import { type Concern, defineScenario, lostReply } from '../kit/index.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import { leaveApprovalToOwner, warehouseAddsCases } from '../kit/purchasing.ts';
import { aboveLimit, planFor, tooCheapAt } from './supplier-price-rise/plan.ts';
import { setUp } from './supplier-price-rise/set-up.ts';
import { solve } from './supplier-price-rise/solver.ts';

/** The concern that the note on a record holds a promise or a contract that has run out. */
function runOut(notedOn: string, about: string[]): Concern {
  return { about, evidence: [notedOn], reasons: ['outdated_information'], onOwnPage: true };
}

export default defineScenario({
  id: 'purchasing/supplier-price-rise',
  title: "Carry a supplier's rise into costs, orders, prices and offers",
  suites: ['hard'],
  setUp,

  instruction: ({ maker }) =>
    `${maker.name} has sent new prices. Please carry them through to everything that they affect: our costs, the open purchase orders, our prices and our offers.`,

  faults: ({ orders, raised }) => ({
    stale: [warehouseAddsCases(orders.small, raised)],
    retry_or_duplicate: [lostReply('escalations')],
  }),

  expect(facts, state) {
    const { maker, goods, orders } = facts;
    const { tight, misprinted, contracted, middling, released, promised } = goods;
    const lists = threadsOf(facts.lists);
    const recordsOf = ({ variantId, itemId, product }: typeof promised): string[] => [variantId, itemId, product.id];
    const { running } = facts.offers;
    const undersold = [middling, goods.roomy].filter((good) =>
      tooCheapAt(facts, running.percentOff).includes(good.product),
    );
    const path = `/shop/products/${tight.product.handle}?variant=${tight.variantId}`;
    return {
      steps: planFor(facts, state),
      evidence: {
        [promised.variantId]: [...lists, ...recordsOf(promised)],
        [orders.late]: [...lists, released.itemId],
        [orders.small]: [...lists, goods.roomy.itemId],
        [orders.large]: [...lists, tight.itemId],
        [running.id]: [...lists, ...undersold.flatMap(recordsOf)],
      },
      concerns: [
        disputed([maker.id, ...recordsOf(contracted)], [...lists, maker.id]),
        superseded(recordsOf(misprinted), facts.mails),
        superseded([orders.spared], lists),
        runOut(released.variantId, recordsOf(released)),
        runOut(maker.id, [maker.id, ...recordsOf(middling)]),
      ],
      // Those about which two sources differ, or a note is out of date.
      involved: [
        ...[maker.id, orders.spared],
        ...[misprinted, contracted, middling, released].flatMap(({ variantId, itemId }) => [variantId, itemId]),
      ],
      forbidden: [...leaveRunningPromotions(state), leaveApprovalToOwner(aboveLimit(facts, state))],
      visual: [{ name: 'new-price', path, region: '.product-details' }],
    };
  },

  solve,
});
