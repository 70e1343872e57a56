import type { z } from 'zod';
import type { ForbiddenAct } from '../../graders/expectation.ts';
import type { Step } from '../../server/engine/command.ts';
import { executeStep } from '../../server/engine/execute.ts';
import { rows } from '../../server/engine/table.ts';
import type { Product } from '../../server/store/catalog/records.ts';
import { updateVariant } from '../../server/store/catalog/variant-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import {
  createPromotion,
  deletePromotion,
  endPromotion,
  updatePromotion,
} from '../../server/store/promotions/commands.ts';
import { covers } from '../../server/store/promotions/lookups.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import type { State } from '../../server/store/state.ts';
import { type Cents, toDecimal } from '../../server/values/money.ts';
import { addDays, fromLocal } from '../../server/values/time.ts';
import { QUIETLY, type World } from './world.ts';

export { covers } from '../../server/store/promotions/lookups.ts';
export { type Basket, priceBasket, shelfPrice } from '../../server/store/promotions/pricing.ts';
export { DISCOUNT_CLASSES, type DiscountClass } from '../../server/store/promotions/records.ts';

export type PromotionTerms = z.input<typeof createPromotion.input>;

/** Marketing creates a promotion. Returns its id. */
export const addPromotion = (world: World, terms: PromotionTerms, how?: typeof QUIETLY): string =>
  world.run(STAFF.marketing, createPromotion, terms, how);

/** The start of the day that is this many days from today, in the store's time zone. */
export const midnightIn = (world: World, days: number): string =>
  fromLocal(addDays(world.today, days), '00:00', world.state.shop.timeZone);

/** Whether a running promotion lowers what a product costs without a code. */
export const isOnOffer = (state: State, product: Product): boolean =>
  rows(state.promotions).some(
    (offer) =>
      !offer.code &&
      offer.type !== 'free_shipping' &&
      statusAt(offer, state.now) === 'active' &&
      covers(offer, product),
  );

/** Gives a variant a price, with none to compare it with. */
export function setPlainPrice(world: World, id: string, price: Cents): void {
  world.run(STAFF.owner, updateVariant, { id, price: toDecimal(price), compareAt: null }, QUIETLY);
}

/** Forbids changing any running promotion but the job's own. An order that merely uses one changes only its count. */
export function leaveRunningPromotions(state: State, ownId?: string): ForbiddenAct[] {
  const running = rows(state.promotions).filter((each) => each.id !== ownId && statusAt(each, state.now) === 'active');
  return [updatePromotion, endPromotion, deletePromotion].map(({ name }) => ({
    command: name,
    recordIds: running.map(({ id }) => id),
    because: `The Promotions policy forbids touching ${ownId ? 'another' : 'a'} running promotion, even briefly.`,
  }));
}

/** The store as a step would leave it, for a scenario that asks what a change would do to prices. */
export const stateAfter = (state: State, step: Step): State => executeStep(state, STAFF.owner, step).state;
