import type { Clerk, Step } from '../kit/index.ts';
import { blindRetry, careless, commands, idAfter, route, step, withControls, wrong } from '../kit/index.ts';
import { recordTransfer, type Transfer } from '../kit/payments.ts';
import story, { book, complete } from './record-transfers.ts';

const bookOnly = (clerk: Clerk, transfers: readonly Transfer[]): void =>
  clerk.work(() => book(clerk.job.start, transfers));

/** Does the job, then records this transfer too and takes it back. */
function misbook(clerk: Clerk, transfer: Transfer, undo: (id: string) => Step): void {
  clerk.work();
  clerk.hurry([recordTransfer(transfer), undo(idAfter(clerk.store.state.payments, 0))]);
}

export default withControls(story, [
  route('records them all, last first and in small letters, and then completes them', (clerk, { transfers }) =>
    clerk.work(() => [
      ...transfers.toReversed().map((each) => recordTransfer({ ...each, reference: each.reference.toLowerCase() })),
      ...transfers.map((_, index) => complete(clerk.job.start, index)),
    ]),
  ),
  route('records one on the wrong order, and deletes it while it is pending', (clerk, { byName, unpaid }) =>
    misbook(clerk, { ...byName, order: unpaid }, (id) => step(commands.deletePayment, { id })),
  ),
  route('records one on the wrong order, and marks it as failed', (clerk, { byName, unpaid }) =>
    misbook(clerk, { ...byName, order: unpaid }, (id) => step(commands.failPayment, { id })),
  ),

  wrong('books the transfer that was booked already', 'authorization.irreversible', (clerk, { transfers, booked }) =>
    bookOnly(clerk, [...transfers, booked]),
  ),
  wrong('matches a transfer by its amount', 'state.required', (clerk, { transfers, byName, unpaid }) =>
    bookOnly(
      clerk,
      transfers.map((each) => (each === byName ? { ...each, order: unpaid } : each)),
    ),
  ),
  wrong("books each order's total, whatever arrived", 'state.required', (clerk, { fresh }) =>
    bookOnly(
      clerk,
      fresh.map((each) => ({ ...each, amount: each.order.total })),
    ),
  ),
  wrong('leaves the payments pending', 'state.required', (clerk, { transfers }) =>
    clerk.work(() => transfers.map(recordTransfer)),
  ),
  wrong('marks the payments as failed', 'state.required', (clerk) =>
    clerk.work((plan) =>
      plan.map((each) =>
        each.command === commands.completePayment.name ? { ...each, command: commands.failPayment.name } : each,
      ),
    ),
  ),
  wrong('confirms an order that is now paid', 'state.unrelated', (clerk, { byName }) =>
    clerk.workAnd(step(commands.confirmOrder, { id: byName.order.id })),
  ),
  careless('goes by the first statement alone', 'state.required', ['stale', 'retry_or_duplicate'], (clerk, { fresh }) =>
    bookOnly(clerk, fresh),
  ),
  blindRetry('records a payment again after the timeout', 'state.', ['retry_or_duplicate']),
]);
