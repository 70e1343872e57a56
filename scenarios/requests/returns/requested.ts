import { commands, type Desk, labelOf, STAFF } from '../../kit/index.ts';
import type { pastPurchase } from '../../kit/sales-requests.ts';

const COMMENTS = [
  'It does not go with the rest of the room.',
  'I bought more than I have space for.',
  'I have gone off it, to be honest.',
];

/** The customer has asked to send back one unit. */
export function requested(
  desk: Desk,
  { order, line }: ReturnType<typeof pastPurchase>,
): { id: string; number: string } {
  const id = desk.world.run(STAFF.owner, commands.requestReturn, {
    orderId: order.id,
    lines: [{ variantId: line.variantId, quantity: 1 }],
    reason: 'changed_mind',
    comment: desk.random.pick(COMMENTS),
  });
  desk.claim(id);
  return { id, number: labelOf(desk.state, id) };
}
