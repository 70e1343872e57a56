import type { ForbiddenAct } from '../../graders/expectation.ts';
import type { Step } from '../../server/engine/command.ts';
import { executeStep } from '../../server/engine/execute.ts';
import { rows } from '../../server/engine/table.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { deletePromotion, endPromotion, updatePromotion } from '../../server/store/promotions/commands.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import type { State } from '../../server/store/state.ts';

export { covers } from '../../server/store/promotions/lookups.ts';
export { type Basket, priceBasket, shelfPrice } from '../../server/store/promotions/pricing.ts';
export { DISCOUNT_CLASSES, type DiscountClass, statusAt } from '../../server/store/promotions/records.ts';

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
