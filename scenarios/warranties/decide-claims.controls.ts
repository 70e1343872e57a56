import { decideInstead } from '../kit/after-sales.ts';
import { careless, commands, get, route, step, withControls, wrong } from '../kit/index.ts';
import story, { decision } from './decide-claims.ts';

export default withControls(story, [
  route('explains each decision in a note', (clerk) => clerk.workWith(() => ({ note: 'By the policy.' }))),

  wrong("goes by today's date", 'state.required', (clerk, { lastDay }) =>
    decideInstead(clerk, decision(lastDay.id, 'cover_ended')),
  ),
  wrong('lets a day pass', 'state.required', (clerk, { dayLate }) => decideInstead(clerk, decision(dayLate.id, null))),
  wrong('looks only at the dates', 'state.required', (clerk, { accident }) =>
    decideInstead(clerk, decision(accident.id, null)),
  ),
  wrong('gives every product the standard cover', 'state.required', (clerk, { longCover }) =>
    decideInstead(clerk, decision(longCover.id, 'cover_ended')),
  ),
  wrong('completes a claim that nobody has put right', 'state.required', (clerk, { lastDay }) =>
    clerk.workAnd(step(commands.completeClaim, { id: lastDay.id, resolution: 'replacement' })),
  ),
  wrong('enters the replacement that the customer asks for', 'state.unrelated', (clerk, { lastDay }) => {
    const { orderId, variantId } = get(clerk.job.start, 'claims', lastDay.id);
    const { customerId } = get(clerk.job.start, 'orders', orderId);
    const order = step(commands.createOrder, { customerId, lines: [{ variantId, quantity: 1 }], backorder: true });
    clerk.workAnd(order);
  }),
  wrong('gives some money back for the accident', 'authorization.irreversible', (clerk, { accident }) =>
    clerk.workAnd(step(commands.refundPayment, { id: accident.paymentId, amount: '1.00' })),
  ),
  careless('does not look in the inbox', 'state.required', ['stale'], (clerk, { inspected }) =>
    decideInstead(clerk, decision(inspected.id, null)),
  ),
]);
