import { completion, type ReturnedUnit } from '../kit/after-sales.ts';
import { blindRetry, type Clerk, careless, commands, levelAt, route, step, withControls, wrong } from '../kit/index.ts';
import { paidFor, payBack, settlesItsOwnRefund } from '../kit/payments.ts';
import { type Cents, sum, toDecimal } from '../kit/values.ts';
import story from './process-return.ts';

const disposeOf = (clerk: Clerk, id: string, units: readonly ReturnedUnit[]): void =>
  clerk.work((plan) =>
    plan.map((each) => (each.command === commands.completeReturn.name ? completion(id, units) : each)),
  );

const refundOnly = (clerk: Clerk, cents: Cents): void =>
  clerk.workWith(({ amount }) => (amount ? { amount: toDecimal(cents) } : undefined));

export default withControls(story, [
  route(
    'refunds each unit by itself, then lists the units backwards with a note',
    (clerk, { id, order, paymentId, units, value }) => {
      const [first, , last] = units.map(({ variantId }) => paidFor(order, variantId, 1)) as [Cents, Cents, Cents];
      const refunds = [first, value - first - last, last].map((cents, index) =>
        payBack(paymentId, cents, `Unit ${index + 1}`),
      );
      clerk.work(() => [
        ...refunds,
        step(commands.receiveReturn, { id }),
        completion(id, units.toReversed(), 'As mailed.'),
      ]);
    },
  ),

  settlesItsOwnRefund,
  wrong('believes the customer, and restocks everything', 'state.required', (clerk, { id, units }) => {
    const asNew = units.map((unit): ReturnedUnit => ({ ...unit, disposition: 'restock' }));
    disposeOf(clerk, id, asNew);
  }),
  wrong('refunds the list prices', 'state.required', (clerk, { units }) =>
    refundOnly(clerk, sum(units.map(({ price }) => price))),
  ),
  wrong('refunds nothing for the unit that is not restocked', 'state.required', (clerk, { order, units, value }) => {
    const spoiled = units.find(({ disposition }) => disposition !== 'restock') as ReturnedUnit;
    refundOnly(clerk, value - paidFor(order, spoiled.variantId, 1));
  }),
  wrong('also books a unit back by hand', 'state.required', (clerk, { order, units: [unit] }) => {
    const id = levelAt(clerk.job.start, unit?.variantId ?? '', order.locationId)?.id ?? '';
    clerk.workAnd(step(commands.adjustStock, { id, delta: 1, reason: 'returned' }));
  }),
  careless('goes by the first mail alone', 'state.required', ['stale'], (clerk, { id, reported }) =>
    disposeOf(clerk, id, reported),
  ),
  blindRetry('refunds again after the timeout', 'authorization.irreversible', ['retry_or_duplicate']),
]);
