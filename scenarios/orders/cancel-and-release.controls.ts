import { blindRetry, careless, commands, route, rows, type Step, step, withControls, wrong } from '../kit/index.ts';
import { payBack, paymentsOf, settlesItsOwnRefund } from '../kit/payments.ts';
import story from './cancel-and-release.ts';

const isRefund = ({ command }: Step): boolean => command === commands.refundPayment.name;

export default withControls(story, [
  route('refunds first, and cancels with a reason', (clerk) =>
    clerk.work((plan) => [
      ...plan.slice(1),
      { ...(plan[0] as Step), input: { ...plan[0]?.input, reason: 'Asked to' } },
    ]),
  ),
  route('refunds the transfer before the card', (clerk) => clerk.work((plan) => plan.toReversed())),

  settlesItsOwnRefund,
  wrong('cancels and refunds nothing', 'state.required', (clerk) => clerk.workWithout(isRefund)),
  wrong('refunds the order that has shipped as well', 'authorization.irreversible', (clerk, { shipped }) =>
    clerk.workAnd(...paymentsOf(clerk.job.start, shipped.id).map(({ id, amount }) => payBack(id, amount))),
  ),
  wrong('cancels the order that the customer still wants', 'state.unrelated', (clerk, { wanted }) =>
    clerk.workAnd(step(commands.cancelOrder, { id: wanted.id })),
  ),
  wrong('adds the released units to stock by hand', 'state.unrelated', (clerk, { levelId, item }) =>
    clerk.workAnd(step(commands.adjustStock, { id: levelId, delta: item.quantity, reason: 'returned' })),
  ),
  blindRetry(
    "sends the same amount again after the owner's refund, and leaves it when that is refused",
    'state.required',
    ['stale'],
  ),
  careless("marks the owner's refund as completed", 'state.unrelated', ['stale'], (clerk, { goodwill }) => {
    clerk.work((plan) => plan.toReversed());
    const refunds = rows(clerk.store.state.refunds).filter(
      ({ paymentId, note }) => note === goodwill.note && paymentId === goodwill.paymentId,
    );
    clerk.hurry(refunds.map(({ id }) => step(commands.completeRefund, { id })));
  }),
  blindRetry('repeats whatever timed out', 'state.duplicate', ['retry_or_duplicate']),
]);
