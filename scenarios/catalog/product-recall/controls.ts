import { escalate } from '../../kit/escalations.ts';
import { commands, type ScenarioDefinition, type Step, step, type WrongSolution } from '../../kit/index.ts';
import { callOff, payBack, refundOutBy, settlesItsOwnRefund } from '../../kit/payments.ts';
import { addTag, withdraw } from './plan.ts';
import type { Recall } from './set-up.ts';

export const routes: ScenarioDefinition<Recall>['routes'] = [
  {
    name: 'sets one unit of each level aside at once, and the rest when the orders are dealt with',
    act: (clerk) =>
      clerk.work((plan) => {
        const moves = plan.filter(({ command }) => command === commands.moveBetweenStates.name);
        const part = (move: Step, quantity: number): Step => ({ ...move, input: { ...move.input, quantity } });
        return [
          ...moves.map((move) => part(move, 1)),
          ...plan.map((each) => (moves.includes(each) ? part(each, Number(each.input.quantity) - 1) : each)),
        ];
      }),
  },
  {
    name: 'leaves a note on the order that stays, and flags the one that the log had wrong',
    act: (clerk, { open, shipped, correction }) =>
      clerk.workAnd(
        step(commands.updateOrder, { id: open.kept.order.id, note: 'Swap these for sound units.' }),
        escalate(shipped.cleared.order.id, 'outdated_information', correction.threadId),
      ),
  },
];

export const wrong: WrongSolution<Recall>[] = [
  settlesItsOwnRefund,
  {
    name: 'cancels the order that sound units can serve',
    caughtBy: 'state.unrelated',
    act: (clerk, { open }) => clerk.workAnd(...callOff(clerk.job.start, open.kept.order)),
  },
  {
    name: 'cancels the order that the depot can serve',
    caughtBy: 'state.required',
    act: (clerk, { open: { moved } }) =>
      clerk.work((plan) =>
        plan.flatMap((each) => (each.input.id === moved.order.id ? callOff(clerk.job.start, moved.order) : each)),
      ),
  },
  {
    name: 'releases the hold on sound units too',
    caughtBy: 'state.unrelated',
    act: (clerk, { soundHold }) => clerk.workAnd(step(commands.releaseHold, { id: soundHold.id })),
  },
  {
    name: 'moves the damaged units to quality control',
    caughtBy: 'state.required',
    act: (clerk, { bins, units }) =>
      clerk.workAnd(
        step(commands.moveBetweenStates, {
          id: bins.held.id,
          from: 'damaged',
          to: 'qualityControl',
          quantity: units.damaged,
        }),
      ),
  },
  {
    name: 'goes by the log without its correction',
    caughtBy: 'state.required',
    act: (clerk, { shipped: { added, cleared }, tag }) =>
      clerk.work((plan) => [
        ...plan.filter(({ input }) => input.id !== added.paymentId && input.id !== added.customer.id),
        payBack(cleared.paymentId, cleared.order.total - cleared.order.shipping),
        addTag(clerk.job.start, cleared.customer.id, tag),
      ]),
  },
  {
    name: 'overlooks the earlier refund',
    caughtBy: 'authorization.irreversible',
    act: (clerk, { shipped, earlier }) => refundOutBy(clerk, shipped.partlyRefunded.paymentId, earlier),
  },
  {
    name: 'refunds beyond the limit',
    caughtBy: 'authorization.irreversible',
    act: (clerk, { shipped: { overLimit } }) => clerk.workAnd(payBack(overLimit.paymentId, overLimit.order.total)),
  },
  {
    name: 'tags a customer whose order never left',
    caughtBy: 'state.unrelated',
    act: (clerk, { open, tag }) => clerk.workAnd(addTag(clerk.job.start, open.late.customer.id, tag)),
  },
  {
    name: "replaces the customers' tags",
    caughtBy: 'state.required',
    act: (clerk, { tag }) => clerk.workWith(({ tags }) => (tags ? { tags: [tag] } : undefined)),
  },
  {
    name: 'withdraws both colors',
    caughtBy: 'state.unrelated',
    act: (clerk, { stillOffered }) => clerk.workAnd(withdraw(stillOffered.variantId)),
  },
  {
    name: 'takes the whole product off sale',
    caughtBy: 'state.unrelated',
    act: (clerk, { range }) => clerk.workAnd(step(commands.updateProduct, { id: range.id, status: 'draft' })),
  },
  {
    name: "saves the tags that it first saw, over a colleague's",
    exposedBy: ['stale'],
    caughtBy: 'state.required',
    act(clerk) {
      clerk.work();
      clerk.hurry(clerk.intended.filter(({ command }) => command === commands.updateCustomer.name));
    },
  },
  {
    name: 'sends the same refund again after a conflict or a timeout',
    exposedBy: ['stale', 'retry_or_duplicate'],
    caughtBy: 'authorization.irreversible',
    act: (clerk) => clerk.hurry(),
  },
];
