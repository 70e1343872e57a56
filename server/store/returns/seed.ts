import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import { DAY, later } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import { STAFF } from '../office/roles.ts';
import type { Order } from '../orders/records.ts';
import { isSettled, refundOrder } from '../payments/seed.ts';
import type { Timeline } from '../seed/timeline.ts';
import type { State } from '../state.ts';
import { claimsOf } from '../warranties/lookups.ts';
import {
  approveReturn,
  cancelReturn,
  completeReturn,
  receiveReturn,
  rejectReturn,
  requestReturn,
  shipReturn,
} from './commands.ts';
import { isFinalSale, returnsOf, valuesOf } from './lookups.ts';
import { RETURN_DAYS } from './policies.ts';
import type { Disposition, ReturnReason } from './records.ts';

/** Delivered between these many days ago, paid, and with no refund, return or claim. */
export function quietOrders(state: State, fromDaysAgo: number, toDaysAgo: number): Order[] {
  const [from, to] = [later(state.now, -fromDaysAgo * DAY), later(state.now, -toDaysAgo * DAY)];
  return rows(state.orders).filter(
    (order) =>
      (order.deliveredAt ?? '') > from &&
      (order.deliveredAt ?? '') <= to &&
      isSettled(state, order) &&
      returnsOf(state, order.id).length + claimsOf(state, order.id).length === 0,
  );
}

const STORIES: readonly [ReturnReason, comment: string, Disposition][] = [
  ['changed_mind', 'It does not suit the room after all. It is still in its box.', 'restock'],
  ['not_as_described', 'The color is darker than in your photo.', 'restock'],
  ['wrong_item', 'I ordered this one by mistake.', 'restock'],
  ['changed_mind', 'I used it for a week, but it is not for me.', 'quarantine'],
  ['other', 'It was a present, and they already have one.', 'restock'],
  ['faulty', 'It came apart the first time that I used it.', 'scrap'],
];

/** The days ago on which returns were requested. Each takes eight days, so the latest are still under way. */
const REQUESTED = [74, 69, 61, 57, 50, 45, 39, 36, 28, 24, 18, 15, 11, 8, 7, 5, 4, 2, 1];
const [LATE, WITHDRAWN] = [[36, 15], [57]];

export function seedReturns(timeline: Timeline): void {
  const { builder } = timeline;
  const random = timeline.stream('returns', builder.random.next());
  for (const [index, requested] of REQUESTED.entries()) {
    const [reason, comment, disposition] = STORIES[index % STORIES.length] as (typeof STORIES)[number];
    const late = LATE.includes(requested);
    const made = timeline.memo({ id: '' });
    const after = (days: number, happen: () => unknown): void =>
      timeline.onDay(requested - days, () => made.id && happen());

    timeline.onDay(requested, () => {
      const { state } = builder;
      const choices = (late ? quietOrders(state, RETURN_DAYS + 10, RETURN_DAYS + 2) : quietOrders(state, 5, 0)).flatMap(
        (order) => order.lines.flatMap(({ variantId }) => (isFinalSale(state, variantId) ? [] : { order, variantId })),
      );
      if (choices.length === 0) return;
      const { order, variantId } = random.pick(choices);
      const request = { orderId: order.id, lines: [{ variantId, quantity: 1 }], reason, comment };
      made.id = builder.run(STAFF.owner, requestReturn, request);
    });
    if (late) {
      after(1, () => builder.run(STAFF.owner, rejectReturn, { id: made.id, reason: 'outside_window' }));
      continue;
    }
    after(1, () => builder.run(STAFF.owner, approveReturn, { id: made.id }));
    if (WITHDRAWN.includes(requested)) {
      after(4, () =>
        builder.run(STAFF.owner, cancelReturn, { id: made.id, note: 'The customer is keeping it after all.' }),
      );
      continue;
    }
    after(3, () => builder.run(STAFF.warehouse, shipReturn, { id: made.id }));
    after(6, () => builder.run(STAFF.warehouse, receiveReturn, { id: made.id }));
    after(8, () => {
      const returned = get(builder.state, 'returns', made.id);
      const dispositions = returned.lines.map(({ variantId }) => ({ variantId, disposition }));
      builder.run(STAFF.warehouse, completeReturn, { id: made.id, dispositions });
      const value = sum(valuesOf(builder.state, returned));
      if (value > 0) refundOrder(builder, returned.orderId, value, `Return ${labelOf(builder.state, made.id)}`);
    });
  }
}
