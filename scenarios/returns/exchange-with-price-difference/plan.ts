import { type Step, step } from '../../../server/engine/command.ts';
import { get } from '../../../server/engine/transaction.ts';
import { confirmOrder, createOrder } from '../../../server/store/orders/commands.ts';
import { completePayment, recordPayment } from '../../../server/store/payments/commands.ts';
import { completeReturn, receiveReturn } from '../../../server/store/returns/commands.ts';
import type { State } from '../../../server/store/state.ts';
import { toDecimal } from '../../../server/values/money.ts';
import { asLines } from '../../kit/orders.ts';
import { payBack } from '../../kit/paying-back.ts';
import { idAfter } from '../../kit/world.ts';
import type { Exchange, Exchanges } from './set-up.ts';

export const takeBack = ({ id, item: { variantId }, units }: Exchanges['refused']): Step[] => [
  step(receiveReturn, { id }),
  step(completeReturn, { id, dispositions: units.map((disposition) => ({ variantId, disposition, quantity: 1 })) }),
];

/** `exchanges` are booked in the order given, which decides the ids of their orders and payments. */
export function exchangeSteps(job: Exchanges, state: State, exchanges: readonly Exchange[] = job.exchanges): Step[] {
  const book = (exchange: Exchange, index: number): Step[] => {
    const { customer, wanted, code, address, total, paymentId, number: reference } = exchange;
    const unrelated = paymentId === job.advance.paymentId ? job.unrelated.cents : 0;
    const credit = exchange.value - (get(state, 'payments', paymentId).refunded - unrelated);
    const orderId = idAfter(state.orders, index);
    const basket = { customerId: customer.id, lines: asLines([wanted]), codes: [code] };
    return [
      step(createOrder, { ...basket, ...(address && { shippingAddress: address }) }),
      step(recordPayment, { orderId, amount: toDecimal(Math.min(credit, total)), method: 'cash', reference }),
      step(completePayment, { id: idAfter(state.payments, index) }),
      ...(credit > total ? [step(confirmOrder, { id: orderId }), payBack(paymentId, credit - total)] : []),
    ];
  };
  return [
    ...job.arrived.flatMap(takeBack),
    payBack(job.refused.paymentId, job.refused.value),
    ...exchanges.flatMap(book),
  ];
}
