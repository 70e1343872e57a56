import { STAFF } from '../office/roles.ts';
import { quietOrders } from '../returns/seed.ts';
import type { Timeline } from '../seed/timeline.ts';
import { approveClaim, completeClaim, denyClaim, submitClaim } from './commands.ts';

/** What customers write, whatever the product is. */
export const DEFECTS = [
  'The surface has started to flake off by itself. I have only ever used it as you advise.',
  'A split has opened along one side in normal use. It was never dropped or knocked.',
  'It is coming apart where it was joined, although I have treated it gently.',
  'Blotches are coming through the finish, and it has only stood on a dry shelf.',
] as const;

export const ACCIDENTS = [
  'I dropped it on the stairs, and now it is ruined.',
  'Our dog got hold of it, and there is not much left.',
  'I left it on the hot stove by accident, and one side is scorched.',
] as const;

const SUBMITTED = [52, 44, 31, 22, 13, 5, 1];
const DENIED = [44, 13];

export function seedWarranties(timeline: Timeline): void {
  const { builder } = timeline;
  const random = timeline.stream('warranties', builder.random.next());
  for (const submitted of SUBMITTED) {
    const denied = DENIED.includes(submitted);
    const made = timeline.memo({ id: '' });
    timeline.onDay(submitted, () => {
      const orders = quietOrders(builder.state, 30, 20);
      if (orders.length === 0) return;
      const order = random.pick(orders);
      const { variantId } = random.pick(order.lines);
      const problem = random.pick<string>(denied ? ACCIDENTS : DEFECTS);
      made.id = builder.run(STAFF.owner, submitClaim, { orderId: order.id, variantId, problem });
    });
    timeline.onDay(submitted - 2, () => {
      if (made.id && denied) builder.run(STAFF.quality, denyClaim, { id: made.id, reason: 'not_a_defect' });
      else if (made.id) builder.run(STAFF.quality, approveClaim, { id: made.id });
    });
    if (denied) continue;
    timeline.onDay(
      submitted - 12,
      () => made.id && builder.run(STAFF.quality, completeClaim, { id: made.id, resolution: 'repair' }),
    );
  }
}
