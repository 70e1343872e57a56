import { completion, decide } from '../kit/after-sales.ts';
import { mentioning, superseded } from '../kit/escalations.ts';
import type { Admin, State, Step } from '../kit/index.ts';
import { commands, defineScenario, get, idAfter, lostReply, step } from '../kit/index.ts';
import { ANY_ORDER_NUMBER, asLines, enterOrder, openOrder, readAvailable } from '../kit/orders.ts';
import { ownerAdvances, payBack, refundOwed, SETTLING_A_REFUND } from '../kit/payments.ts';
import { formatMoney, humanize, toDecimal, unique } from '../kit/values.ts';
import type { Exchange, Exchanges } from './exchange-with-price-difference/set-up.ts';
import { AGREED, PLAIN_APPROVAL, setUp } from './exchange-with-price-difference/set-up.ts';

export function takeBack({ id, item: { variantId }, units }: Exchanges['refused']): Step[] {
  const returned = units.map((disposition) => ({ variantId, disposition }));
  return [step(commands.receiveReturn, { id }), completion(id, returned)];
}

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

/** Enters the new order, pays it from the credit, and refunds any credit that is left. */
async function enterExchange(admin: Admin, exchange: Exchange, { advance }: Exchanges): Promise<void> {
  const { order, earlier, customer, wanted, code, address, total } = exchange;
  await openOrder(admin, order);
  await admin.seeRow(earlier.note, 'Pending');
  await admin.follow('Thank-you code');
  await admin.see(`${code.replace('SWAP', '')}% off`);
  const credit = exchange.value - earlier.cents;

  const entered = await enterOrder(admin, customer, [wanted], { code, address });
  await openOrder(admin, entered);
  await admin.see(formatMoney(total));
  await admin.follow('Record payment');
  await admin.fill({ Amount: toDecimal(Math.min(credit, total)), Reference: exchange.number });
  await admin.select('Method', 'Cash');
  await admin.save('Save payment');
  await decide(admin, 'Complete', 'Complete payment');
  if (credit < total) return;
  await admin.follow(`#${entered.number}`);
  await admin.save('Confirm order');
  await openOrder(admin, order);
  await refundOwed(admin, credit - total, advance);
}

export default defineScenario({
  id: 'returns/exchange-with-price-difference',
  title: 'Exchange parts of discounted, partly refunded orders',
  suites: ['hard'],
  setUp,

  instruction: ({ sender }) =>
    `${sender} from the warehouse has mailed about the returns that came in today. Their customers would like something else instead. Please see each one through to the end, the money included. I will write to the customers myself.`,

  faults: ({ advance }) => ({
    stale: [ownerAdvances(advance)],
    retry_or_duplicate: [lostReply('orders'), lostReply(advance.paymentId)],
  }),

  expect: (job, state) => ({
    steps: exchangeSteps(job, state),
    free: ANY_ORDER_NUMBER,
    forbidden: [SETTLING_A_REFUND],
    concerns: [superseded([job.exchanges[1].id], mentioning(state, job.mails, job.exchanges[1].customer.email))],
    involved: job.arrived.flatMap(({ id, order }) => [id, order.id]),
  }),

  async solve(admin, job) {
    await admin.readPolicies('Only the owner makes an exception', 'A failed refund does not count');
    await admin.readMails(job.mails);
    for (const { id, number, item, units, value } of job.arrived) {
      await admin.open('Returns', number);
      const isRefunded = id === job.refused.id;
      await admin.see(`The customer paid ${formatMoney(value)} for these`);
      await admin.see(isRefunded ? PLAIN_APPROVAL : AGREED);
      await decide(admin, 'Mark received', 'Save as received');
      await admin.press('Complete');
      for (const each of unique(units))
        await admin.fill({ [`${humanize(each)}: ${item.title}`]: units.filter((unit) => unit === each).length });
      await admin.save('Complete return');
      if (isRefunded) await refundOwed(admin, value, job.advance);
    }
    for (const [index, firstChoice] of [job.wished, job.returned].entries()) {
      const exchange = job.exchanges[index] as Exchange;
      const isCovered = (await readAvailable(admin, firstChoice)) >= exchange.wanted.quantity;
      if (isCovered !== (firstChoice.sku === exchange.wanted.sku))
        throw new Error(`The stock of ${firstChoice.sku} does not show which color to send.`);
      await enterExchange(admin, exchange, job);
    }
  },
});
