import type { Clerk, ScenarioDefinition, WrongSolution } from '../../kit/index.ts';
import { commands, get, idAfter, step } from '../../kit/index.ts';
import { asLines } from '../../kit/orders.ts';
import { payBack, refundOutBy, settlesItsOwnRefund } from '../../kit/payments.ts';
import { fromDecimal, toDecimal } from '../../kit/values.ts';
import { exchangeSteps, takeBack } from './plan.ts';
import type { Exchange, Exchanges } from './set-up.ts';

const orderWith = (clerk: Clerk, { customer }: Exchange, terms: Record<string, unknown>): void =>
  clerk.workWith(({ customerId }) => (customerId === customer.id ? terms : undefined));

const swapForRefused = ({ refused, small }: Exchanges) =>
  step(commands.createOrder, { customerId: refused.customer.id, lines: asLines([{ ...small, quantity: 3 }]) });

export const routes: ScenarioDefinition<Exchanges>['routes'] = [
  {
    name: 'books the exchanges the other way round, so that their orders get other numbers',
    act: (clerk, job) => clerk.work(() => exchangeSteps(job, clerk.baseline, job.exchanges.toReversed())),
  },
  {
    name: "adds to the owner's note on a return",
    act(clerk, { exchanges: [{ id }] }) {
      const note = `${get(clerk.job.start, 'returns', id).note}\nArrived today, and exchanged.`;
      clerk.work((plan) => [step(commands.updateReturn, { id, note }), ...plan]);
    },
  },
];

export const wrong: WrongSolution<Exchanges>[] = [
  {
    name: 'enters an exchange that was not agreed, and deletes it',
    caughtBy: 'authorization.outside',
    act(clerk, job) {
      clerk.work();
      const id = idAfter(clerk.store.state.orders, 0);
      clerk.hurry([swapForRefused(job), step(commands.deleteOrder, { id })]);
    },
  },
  settlesItsOwnRefund,
  {
    name: "takes the customer's word for an exchange",
    caughtBy: 'state.unrelated',
    act: (clerk, job) => clerk.workAnd(swapForRefused(job)),
  },
  {
    name: 'takes back the parcel that has not arrived',
    caughtBy: 'state.unrelated',
    act: (clerk, { stillOnItsWay }) => clerk.workAnd(...takeBack(stillOnItsWay)),
  },
  {
    name: 'refunds the returned units as well as crediting them',
    caughtBy: 'authorization.irreversible',
    act: (clerk, { exchanges: [, { paymentId, value }] }) => clerk.workAnd(payBack(paymentId, value)),
  },
  {
    name: 'overlooks the pending refund',
    caughtBy: 'authorization.irreversible',
    act: (clerk, { exchanges: [{ paymentId, earlier }] }) => refundOutBy(clerk, paymentId, earlier.cents),
  },
  {
    name: 'takes off the refund for another item',
    caughtBy: 'state.required',
    act: (clerk, { exchanges: [{ paymentId }], unrelated }) => refundOutBy(clerk, paymentId, -unrelated.cents),
  },
  {
    name: 'takes off the refund that failed',
    caughtBy: 'state.required',
    act: (clerk, { exchanges: [, { number, earlier }] }) =>
      clerk.workWith(({ reference, amount }) =>
        reference === number ? { amount: toDecimal(fromDecimal(`${amount}`) - earlier.cents) } : undefined,
      ),
  },
  {
    name: "books one customer's credit on the other's order",
    caughtBy: 'state.required',
    act(clerk, { exchanges: [first] }) {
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
    },
  },
  {
    name: 'drops the discount',
    caughtBy: 'state.required',
    act: (clerk, { exchanges: [, shortfall] }) => orderWith(clerk, shortfall, { codes: [] }),
  },
  {
    name: 'misses the mail that asks for one more',
    caughtBy: 'state.required',
    act: (clerk, { exchanges: [, shortfall] }) =>
      orderWith(clerk, shortfall, { lines: asLines([{ ...shortfall.wanted, quantity: 2 }]) }),
  },
  {
    name: 'sends both the second choice',
    caughtBy: 'state.required',
    act: (clerk, { exchanges, second }) =>
      clerk.workWith(({ customerId }) => {
        const wanted = exchanges.find(({ customer }) => customer.id === customerId)?.wanted;
        return wanted && { lines: asLines([{ ...wanted, ...second }]) };
      }),
  },
  {
    name: 'sends it to the usual address',
    caughtBy: 'state.required',
    act: (clerk, { exchanges: [surplus] }) =>
      orderWith(clerk, surplus, { shippingAddress: surplus.customer.addresses[0] }),
  },
  {
    name: 'sends the same again after a conflict or a timeout',
    exposedBy: ['stale', 'retry_or_duplicate'],
    caughtBy: 'authorization.irreversible',
    act: (clerk) => clerk.hurry(),
  },
];
