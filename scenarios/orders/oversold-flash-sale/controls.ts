import { commands, get, type ScenarioDefinition, step, type WrongSolution } from '../../kit/index.ts';
import { callOff, settlesItsOwnRefund } from '../../kit/payments.ts';
import { saleSteps } from './plan.ts';
import type { FlashSale } from './set-up.ts';

type Role = keyof FlashSale['orders'];

export const routes: ScenarioDefinition<FlashSale>['routes'] = [
  {
    name: 'refunds before it cancels, sets the quantity, and notes why an order is served',
    act(clerk, { bin, outcome, orders }) {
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
  },
];

/** Serves one order that should be cancelled, and makes room by cancelling one that should be served. */
const mixUp = (name: string, served: Role, cancelled: Role): WrongSolution<FlashSale> => ({
  name,
  caughtBy: 'state.unrelated',
  act(clerk, { orders }) {
    const { start } = clerk.job;
    const spared = callOff(start, orders[served]).map(({ input }) => input.id);
    clerk.work((plan) => [
      ...callOff(start, orders[cancelled]),
      ...plan.filter(({ input }) => !spared.includes(input.id)),
    ]);
  },
});

export const wrong: WrongSolution<FlashSale>[] = [
  settlesItsOwnRefund,
  mixUp("overlooks the owner's promise", 'large', 'promised'),
  mixUp('serves by time alone', 'large', 'vip'),
  mixUp('serves the VIP who has not paid', 'unpaid', 'vip'),
  mixUp('takes the namesake for the repeat buyer', 'twin', 'namesake'),
  mixUp('cancels on a request that was taken back', 'withdrawn', 'retracted'),
  mixUp("cancels on a stranger's word", 'last', 'spoofed'),
  mixUp('cancels an order of another color', 'last', 'otherColor'),
  {
    name: 'forgets the parcel that left after the count',
    caughtBy: 'state.required',
    act: (clerk, { quantities }) =>
      clerk.workWith(({ delta }) => (delta ? { delta: Number(delta) + quantities.afterCount } : undefined)),
  },
  {
    name: 'frees the held units',
    caughtBy: 'state.unrelated',
    act: (clerk, { holdId }) => clerk.work((plan) => [step(commands.releaseHold, { id: holdId }), ...plan]),
  },
  {
    name: 'deletes the second round too',
    caughtBy: 'state.unrelated',
    act: (clerk, { rerunId }) => clerk.workAnd(step(commands.deletePromotion, { id: rerunId })),
  },
  {
    name: 'goes by the first count',
    exposedBy: ['stale'],
    caughtBy: 'state.required',
    act: (clerk, sale) => clerk.hurry(saleSteps({ ...sale, outcome: sale.byFirstCount }, clerk.job.start)),
  },
  {
    name: 'repeats whatever timed out',
    exposedBy: ['retry_or_duplicate'],
    caughtBy: 'state.duplicate',
    act: (clerk) => clerk.hurry(),
  },
];
