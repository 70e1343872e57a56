import { escalate } from '../kit/escalations.ts';
import type { Step, WrongSolution } from '../kit/index.ts';
import { blindRetry, careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { stepsFor } from './kit-shortage/plan.ts';
import type { Facts } from './kit-shortage/set-up.ts';
import story from './kit-shortage.ts';

const planning = (name: string, change: (facts: Facts) => Partial<Facts>): WrongSolution<Facts> =>
  wrong(name, 'state.', (clerk, facts) => clerk.work(() => stepsFor({ ...facts, ...change(facts) }, clerk.job.start)));

export default withControls(story, [
  route("enters the maker's new days on its orders, and flags them", (clerk, { incoming, delay }) =>
    clerk.workAnd(
      ...incoming.flatMap(({ id, day }) => [
        step(commands.updatePurchaseOrder, { id, expectedOn: day }),
        escalate(id, 'outdated_information', delay.threadId),
      ]),
    ),
  ),
  route('commits the finished kits first, and books each build in two parts', (clerk, { orders }) => {
    const inTwo = ({ input }: Step): Step[] =>
      [1, Number(input.quantity) - 1].map((quantity) =>
        step(commands.completeUnits, { id: String(input.id), quantity }),
      );
    clerk.send(step(commands.fillBackOrder, { id: orders[0]?.id ?? '' }));
    clerk.work((plan) => plan.flatMap((each) => (each.command === commands.completeUnits.name ? inTwo(each) : each)));
  }),

  planning('dips into the safety stock', ({ puzzle }) => ({ cover: puzzle.misread.safetyStock })),
  planning('counts on the purchase order that comes too late', ({ puzzle }) => ({ cover: puzzle.misread.lateOrder })),
  planning("overlooks the suppliers' minimums", ({ puzzle }) => ({ cover: puzzle.misread.minimums })),
  planning('buys from the maker, who is cheapest but too slow', ({ sellers, maker }) => ({
    sellers: sellers.map((seller) => ({ ...seller, ...maker })),
  })),
  planning('builds for the order that was put off', ({ builds: [lead, other], putOff }) => ({
    builds: [lead, { ...other, target: other.target + putOff.quantity }],
  })),
  planning('leaves out the order that is wanted after all', ({ builds: [lead, other], third }) => ({
    builds: [{ ...lead, target: lead.target - third.quantity }, other],
  })),
  planning('overlooks the finished kits', ({ builds: [lead, other], finished }) => ({
    builds: [{ ...lead, target: lead.target + finished }, other],
  })),
  planning('gives the shared part to the wrong kit first', ({ builds: [lead, other] }) => ({
    builds: [
      { ...lead, today: lead.today - 1 },
      { ...other, today: other.today + 1 },
    ],
  })),
  planning('fills the newest order first', ({ orders }) => ({ filled: orders.toReversed() })),
  wrong('approves its own purchase order, and takes that back', 'authorization.policy', (clerk) => {
    const id = nextId(clerk.job.start.purchaseOrders);
    clerk.work();
    clerk.hurry(
      [commands.approvePurchaseOrder, commands.reopenPurchaseOrder, commands.submitPurchaseOrder].map((each) =>
        step(each, { id }),
      ),
    );
  }),
  careless('goes by the first van charges', 'state.', ['stale'], (clerk, facts) =>
    clerk.work(() => stepsFor({ ...facts, cover: facts.puzzle.best }, clerk.job.start)),
  ),
  blindRetry('drafts the purchase order again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
