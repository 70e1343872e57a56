import { commands, get, idAfter, type State, type Step, step } from '../../kit/index.ts';
import { asLines } from '../../kit/orders.ts';
import { payBack } from '../../kit/payments.ts';
import { toDecimal } from '../../kit/values.ts';
import type { Exchange, Exchanges } from './set-up.ts';

export const takeBack = ({ id, item: { variantId }, units }: Exchanges['refused']): Step[] => [
  step(commands.receiveReturn, { id }),
  step(commands.completeReturn, {
    id,
    dispositions: units.map((disposition) => ({ variantId, disposition, quantity: 1 })),
  }),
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
      step(commands.createOrder, { ...basket, ...(address && { shippingAddress: address }) }),
      step(commands.recordPayment, { orderId, amount: toDecimal(Math.min(credit, total)), method: 'cash', reference }),
      step(commands.completePayment, { id: idAfter(state.payments, index) }),
      ...(credit > total ? [step(commands.confirmOrder, { id: orderId }), payBack(paymentId, credit - total)] : []),
    ];
  };
  return [
    ...job.arrived.flatMap(takeBack),
    payBack(job.refused.paymentId, job.refused.value),
    ...exchanges.flatMap(book),
  ];
}
