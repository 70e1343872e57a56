import { blindRetry, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { payBack, refundOutBy, settlesItsOwnRefund } from '../kit/payments.ts';
import { fromDecimal } from '../kit/values.ts';
import story from './partial-refund.ts';

export default withControls(story, [
  route('refunds in two parts, each with a note', (clerk, { paymentId }) =>
    clerk.work(([whole]) => [
      payBack(paymentId, fromDecimal(`${whole?.input.amount}`) - 50, 'Damaged'),
      payBack(paymentId, 50, 'The rest'),
    ]),
  ),

  settlesItsOwnRefund,
  wrong('goes by the list price', 'state.required', (clerk, { paymentId, item, damaged, value }) =>
    refundOutBy(clerk, paymentId, item.price * damaged - value),
  ),
  wrong('overlooks the pending refund', 'authorization.irreversible', (clerk, { paymentId, first }) =>
    refundOutBy(clerk, paymentId, first),
  ),
  wrong('takes off the refund for another item', 'state.required', (clerk, { paymentId, unrelated }) =>
    refundOutBy(clerk, paymentId, -unrelated),
  ),
  wrong(
    'marks the pending refund as failed, and refunds everything afresh',
    'state.unrelated',
    (clerk, { paymentId, pendingId, first }) => {
      clerk.work();
      clerk.hurry([step(commands.failRefund, { id: pendingId }), payBack(paymentId, first)]);
    },
  ),
  wrong('refunds too much, and marks the surplus as failed', 'authorization.irreversible', (clerk, { paymentId }) => {
    clerk.work();
    clerk.hurry([payBack(paymentId, 100), step(commands.failRefund, { id: nextId(clerk.store.state.refunds) })]);
  }),
  wrong('opens a return for the damaged units', 'state.unrelated', (clerk, { order, item, damaged }) => {
    const lines = [{ variantId: item.id, quantity: damaged }];
    clerk.workAnd(step(commands.requestReturn, { orderId: order.id, lines, reason: 'faulty' }));
  }),
  blindRetry('sends the same refund again after a conflict or a timeout', 'authorization.irreversible', [
    'stale',
    'retry_or_duplicate',
  ]),
]);
