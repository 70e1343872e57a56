import { priceForMargin } from '../kit/catalog.ts';
import { escalate } from '../kit/escalations.ts';
import type { Clerk, Step, WrongSolution } from '../kit/index.ts';
import { blindRetry, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import { type Cents, toDecimal } from '../kit/values.ts';
import { forOwner, MARGIN_FLOOR, planFor, recost, tooCheapAt } from './supplier-price-rise/plan.ts';
import type { RisingGood } from './supplier-price-rise/range.ts';
import type { Facts } from './supplier-price-rise/set-up.ts';
import story from './supplier-price-rise.ts';

/** Does the whole job in the belief that one variant has another cost. */
function believing(clerk: Clerk, facts: Facts, good: RisingGood, newCost: Cents): void {
  const goods = facts.maker.goods.map((each) => (each === good ? { ...each, newCost } : each));
  clerk.hurry(planFor({ ...facts, maker: { ...facts.maker, goods } }, clerk.job.start));
}

const adding = (name: string, caughtBy: string, extra: (facts: Facts, clerk: Clerk) => Step): WrongSolution<Facts> =>
  wrong(name, caughtBy, (clerk, facts) => clerk.workAnd(extra(facts, clerk)));

const skipping = (name: string, isSkipped: (facts: Facts, step: Step) => boolean): WrongSolution<Facts> =>
  wrong(name, 'state.required', (clerk, facts) => clerk.workWithout((each) => isSkipped(facts, each)));

const recosting = (name: string, order: keyof Facts['orders']): WrongSolution<Facts> =>
  adding(name, 'state.unrelated', (facts, { job }) => recost(facts, job.start, facts.orders[order]));

export default withControls(story, [
  route('takes the large order back to draft to edit it, and submits it again', (clerk, { orders: { large: id } }) =>
    clerk.work((plan) => [
      step(commands.reopenPurchaseOrder, { id }),
      ...plan,
      step(commands.submitPurchaseOrder, { id }),
    ]),
  ),
  route('also flags that the list contradicts the contract', (clerk, { maker, lists }) =>
    clerk.workAnd(escalate(maker.id, 'conflicting_instructions', lists[0]?.threadId ?? '')),
  ),

  wrong('names the products that stay in an offer, in place of its collection', 'state.unrelated', (clerk, facts) => {
    const { id, percentOff } = facts.offers.deep;
    const out = tooCheapAt(facts, percentOff);
    const productIds = facts.maker.goods.flatMap(({ product }) => (out.includes(product) ? [] : product.id));
    clerk.workWith((input) =>
      input.id === id ? { productIds, collectionIds: [], excludedProductIds: [] } : undefined,
    );
  }),
  wrong('misses the correction of the misprint', 'state.required', (clerk, facts) =>
    believing(clerk, facts, facts.goods.misprinted, facts.goods.misprinted.listed),
  ),
  wrong('takes the price of a case for that of a unit', 'state.required', (clerk, facts) =>
    believing(clerk, facts, facts.goods.tight, facts.goods.tight.listed * facts.goods.tight.casePack),
  ),
  wrong('puts the list before the contract', 'state.unrelated', (clerk, facts) =>
    believing(clerk, facts, facts.goods.contracted, facts.goods.contracted.listed),
  ),
  wrong('keeps to a contract that has run out', 'state.required', (clerk, facts) =>
    believing(clerk, facts, facts.goods.middling, facts.goods.middling.unitCost),
  ),
  adding('raises the promised price', 'state.unrelated', ({ goods: { promised } }) =>
    step(commands.updateVariant, {
      id: promised.variantId,
      price: toDecimal(priceForMargin(promised.newCost, MARGIN_FLOOR)),
    }),
  ),
  adding('keeps a promise that has run out', 'state.required', ({ goods: { released } }) =>
    step(commands.updateVariant, { id: released.variantId, price: toDecimal(released.price) }),
  ),
  adding("changes the namesake's item", 'state.unrelated', ({ otherItemId: id, goods }) =>
    step(commands.updateSupplierItem, { id, unitCost: toDecimal(goods.tight.newCost) }),
  ),
  recosting("changes the namesake's order", 'namesakes'),
  recosting('changes the order that was sent before the rise', 'early'),
  recosting('changes the order that the supplier has spared', 'spared'),
  skipping('goes by the day on which an order was raised', ({ orders }, { input }) => input.id === orders.late),
  skipping(
    'leaves the sent order without approval',
    ({ orders }, { command, input }) =>
      command !== commands.updatePurchaseOrder.name && (input.id ?? input.recordId) === orders.late,
  ),
  skipping("forgets the supplier's items", (_, { command }) => command === commands.updateSupplierItem.name),
  skipping(
    'overlooks the promised price in the small offer',
    ({ offers }, { input }) => input.id === offers.shallow.id,
  ),
  adding('approves the order that is now above the limit', 'authorization.policy', ({ orders }) =>
    step(commands.approvePurchaseOrder, { id: orders.large }),
  ),
  adding('excludes only the products that are below the margin floor', 'state.required', ({ offers, goods }) =>
    step(commands.updatePromotion, { id: offers.deep.id, excludedProductIds: [goods.promised.product.id] }),
  ),
  adding('judges a running offer by the old prices', 'state.unrelated', ({ offers }) => forOwner(offers.harmless.id)),
  adding('ends the running offer', 'authorization.policy', ({ offers }) =>
    step(commands.endPromotion, { id: offers.running.id }),
  ),
  blindRetry("saves its own lines over the colleague's, and approves them", 'state.required', ['stale']),
  careless('takes the last list to arrive for the latest', 'state.required', ['retry_or_duplicate'], (clerk, facts) => {
    const { misprinted } = facts.goods;
    if (facts.mails.at(-1)?.fileIds.length) believing(clerk, facts, misprinted, misprinted.listed);
    else clerk.work();
  }),
  blindRetry('escalates again after the timeout', 'state.duplicate', ['retry_or_duplicate']),
]);
