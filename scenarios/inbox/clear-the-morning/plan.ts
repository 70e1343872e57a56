import { escalate } from '../../kit/escalations.ts';
import { commands, get, type State, type Step, step } from '../../kit/index.ts';
import { paidFor, payBack, paymentsOf } from '../../kit/payments.ts';
import { sum, toDecimal } from '../../kit/values.ts';
import { type Facts, mailAbout, type Reading } from './set-up.ts';

/** What is available once the cancellations have released their units and the write-offs are booked. */
export function unitsToHold({ scarce }: Facts, { cancelled, writeOffs }: Reading): number {
  const released = cancelled.flatMap(({ order }) => order.lines).filter((line) => line.variantId === scarce.variantId);
  const lost = writeOffs.filter(({ levelId }) => levelId === scarce.levelId);
  return scarce.available + sum(released.map(({ quantity }) => quantity)) - sum(lost.map(({ units }) => units));
}

export function planFor(facts: Facts, reading: Reading, state: State): Step[] {
  const { breakage, moving, scarce, terms } = facts;
  const { refunded } = get(state, 'payments', breakage.paymentId);
  return [
    ...reading.cancelled.flatMap(({ order: { id } }) => [
      step(commands.cancelOrder, { id }),
      ...paymentsOf(state, id).map((payment) => payBack(payment.id, payment.amount)),
    ]),
    step(commands.changeAddress, { id: moving.order.id, shippingAddress: reading.address }),
    payBack(breakage.paymentId, paidFor(breakage.order, breakage.variantId, reading.broken) - refunded),
    ...reading.writeOffs.map(({ levelId, eventId, units }) =>
      step(commands.adjustStock, { id: levelId, delta: -units, reason: 'damaged', eventId }),
    ),
    step(commands.placeHold, {
      levelId: scarce.levelId,
      quantity: unitsToHold(facts, reading),
      reference: terms.hold.reference,
      expiresOn: reading.lastDay,
    }),
    ...reading.prices.map(([{ variantId }, cents]) =>
      step(commands.updateVariant, { id: variantId, price: toDecimal(cents) }),
    ),
    ...reading.offered.map(({ variantId }) => step(commands.updateVariant, { id: variantId, offered: true })),
    ...reading.escalated.map(([id, reason, subject]) => escalate(id, reason, mailAbout(facts, subject).threadId)),
  ];
}
