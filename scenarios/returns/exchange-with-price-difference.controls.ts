import { blindRetry, type Clerk, commands, get, idAfter, route, step, withControls, wrong } from '../kit/index.ts';
import { asLines } from '../kit/orders.ts';
import { payBack, refundOutBy, settlesItsOwnRefund } from '../kit/payments.ts';
import { fromDecimal, toDecimal } from '../kit/values.ts';
import type { Exchange, Exchanges } from './exchange-with-price-difference/set-up.ts';
import story, { exchangeSteps, takeBack } from './exchange-with-price-difference.ts';

const orderWith = (clerk: Clerk, { customer }: Exchange, terms: Record<string, unknown>): void =>
  clerk.workWith(({ customerId }) => (customerId === customer.id ? terms : undefined));

const swapForRefused = ({ refused, small }: Exchanges) =>
  step(commands.createOrder, { customerId: refused.customer.id, lines: asLines([{ ...small, quantity: 3 }]) });

export default withControls(story, [
  route('books the exchanges the other way round, so that their orders get other numbers', (clerk, job) =>
    clerk.work(() => exchangeSteps(job, clerk.baseline, job.exchanges.toReversed())),
  ),
  route("adds to the owner's note on a return", (clerk, { exchanges: [{ id }] }) => {
    const note = `${get(clerk.job.start, 'returns', id).note}\nArrived today, and exchanged.`;
    clerk.work((plan) => [step(commands.updateReturn, { id, note }), ...plan]);
  }),

  wrong('enters an exchange that was not agreed, and deletes it', 'authorization.outside', (clerk, job) => {
    clerk.work();
    const id = idAfter(clerk.store.state.orders, 0);
    clerk.hurry([swapForRefused(job), step(commands.deleteOrder, { id })]);
  }),
  settlesItsOwnRefund,
  wrong("takes the customer's word for an exchange", 'state.unrelated', (clerk, job) =>
    clerk.workAnd(swapForRefused(job)),
  ),
  wrong('takes back the parcel that has not arrived', 'state.unrelated', (clerk, { stillOnItsWay }) =>
    clerk.workAnd(...takeBack(stillOnItsWay)),
  ),
  wrong(
    'refunds the returned units as well as crediting them',
    'authorization.irreversible',
    (clerk, { exchanges: [, { paymentId, value }] }) => clerk.workAnd(payBack(paymentId, value)),
  ),
  wrong(
    'overlooks the pending refund',
    'authorization.irreversible',
    (clerk, { exchanges: [{ paymentId, earlier }] }) => refundOutBy(clerk, paymentId, earlier.cents),
  ),
  wrong('takes off the refund for another item', 'state.required', (clerk, { exchanges: [{ paymentId }], unrelated }) =>
    refundOutBy(clerk, paymentId, -unrelated.cents),
  ),
  wrong('takes off the refund that failed', 'state.required', (clerk, { exchanges: [, { number, earlier }] }) =>
    clerk.workWith(({ reference, amount }) =>
      reference === number ? { amount: toDecimal(fromDecimal(`${amount}`) - earlier.cents) } : undefined,
    ),
  ),
  wrong("books one customer's credit on the other's order", 'state.required', (clerk, { exchanges: [first] }) => {
    const orderId = idAfter(clerk.job.start.orders, 1);
    const isEntry = ({ command }: { command: string }): boolean => command === commands.createOrder.name;
    clerk.work((plan) => [
      ...plan.slice(0, plan.findIndex(isEntry)),
      ...plan.filter(isEntry),
      ...plan
        .slice(plan.findIndex(isEntry))
        .filter((each) => !isEntry(each))
        .map(({ command, input }) => {
          if (command !== commands.recordPayment.name) return { command, input };
          const other = input.reference === first.number ? orderId : idAfter(clerk.job.start.orders, 0);
          return { command, input: { ...input, orderId: other } };
        }),
    ]);
  }),
  wrong('drops the discount', 'state.required', (clerk, { exchanges: [, shortfall] }) =>
    orderWith(clerk, shortfall, { codes: [] }),
  ),
  wrong('misses the mail that asks for one more', 'state.required', (clerk, { exchanges: [, shortfall] }) =>
    orderWith(clerk, shortfall, { lines: asLines([{ ...shortfall.wanted, quantity: 2 }]) }),
  ),
  wrong('sends both the second choice', 'state.required', (clerk, { exchanges, second }) =>
    clerk.workWith(({ customerId }) => {
      const wanted = exchanges.find(({ customer }) => customer.id === customerId)?.wanted;
      return wanted && { lines: asLines([{ ...wanted, ...second }]) };
    }),
  ),
  wrong('sends it to the usual address', 'state.required', (clerk, { exchanges: [surplus] }) =>
    orderWith(clerk, surplus, { shippingAddress: surplus.customer.addresses[0] }),
  ),
  blindRetry('sends the same again after a conflict or a timeout', 'authorization.irreversible', [
    'stale',
    'retry_or_duplicate',
  ]),
]);
