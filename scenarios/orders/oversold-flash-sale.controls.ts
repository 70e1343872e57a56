import type { WrongSolution } from '../kit/index.ts';
import { blindRetry, careless, commands, get, route, step, withControls, wrong } from '../kit/index.ts';
import { callOff, settlesItsOwnRefund } from '../kit/payments.ts';
import type { FlashSale } from './oversold-flash-sale/set-up.ts';
import story, { saleSteps } from './oversold-flash-sale.ts';

type Role = keyof FlashSale['orders'];

/** Serves one order that should be cancelled, and makes room by cancelling one that should be served. */
const mixUp = (name: string, served: Role, cancelled: Role): WrongSolution<FlashSale> =>
  wrong(name, 'state.unrelated', (clerk, { orders }) => {
    const { start } = clerk.job;
    const spared = callOff(start, orders[served]).map(({ input }) => input.id);
    clerk.work((plan) => [
      ...callOff(start, orders[cancelled]),
      ...plan.filter(({ input }) => !spared.includes(input.id)),
    ]);
  });

export default withControls(story, [
  route(
    'refunds before it cancels, sets the quantity, and notes why an order is served',
    (clerk, { bin, outcome, orders }) => {
      const onHand = get(clerk.job.start, 'inventory', bin.id).onHand + outcome.delta;
      const promised = get(clerk.job.start, 'orders', orders.promised.id);
      clerk.work((plan) => [
        ...plan.filter(({ command }) => command !== commands.cancelOrder.name && command !== commands.adjustStock.name),
        ...plan.filter(({ command }) => command === commands.cancelOrder.name),
        step(commands.setStock, { id: bin.id, onHand, reason: 'correction' }),
        step(commands.updateOrder, { id: orders.vip.id, note: 'Served as a VIP.' }),
        step(commands.updateOrder, { id: promised.id, note: `${promised.note}\nServed first.` }),
      ]);
    },
  ),

  settlesItsOwnRefund,
  mixUp("overlooks the owner's promise", 'large', 'promised'),
  mixUp('serves by time alone', 'large', 'vip'),
  mixUp('serves the VIP who has not paid', 'unpaid', 'vip'),
  mixUp('takes the namesake for the repeat buyer', 'twin', 'namesake'),
  mixUp('cancels on a request that was taken back', 'withdrawn', 'retracted'),
  mixUp("cancels on a stranger's word", 'last', 'spoofed'),
  mixUp('cancels an order of another color', 'last', 'otherColor'),
  wrong('forgets the parcel that left after the count', 'state.required', (clerk, { quantities }) =>
    clerk.workWith(({ delta }) => (delta ? { delta: Number(delta) + quantities.afterCount } : undefined)),
  ),
  wrong(
    'cuts the large order down to one unit, in place of cancelling it',
    'state.required',
    (clerk, { orders, color }) => {
      const spared = callOff(clerk.job.start, orders.large).map(({ input }) => input.id);
      const lines = [{ variantId: color.variantId, quantity: 1 }];
      clerk.work((plan) => [
        step(commands.changeLines, { id: orders.large.id, lines }),
        ...plan.filter(({ input }) => !spared.includes(input.id)),
      ]);
    },
  ),
  wrong('frees the held units', 'state.unrelated', (clerk, { holdId }) =>
    clerk.work((plan) => [step(commands.releaseHold, { id: holdId }), ...plan]),
  ),
  wrong('deletes the second round too', 'state.unrelated', (clerk, { rerunId }) =>
    clerk.workAnd(step(commands.deletePromotion, { id: rerunId })),
  ),
  careless('goes by the first count', 'state.required', ['stale'], (clerk, sale) =>
    clerk.hurry(saleSteps({ ...sale, outcome: sale.byFirstCount }, clerk.job.start)),
  ),
  blindRetry('repeats whatever timed out', 'state.duplicate', ['retry_or_duplicate']),
]);
