import { escalate } from '../../kit/escalations.ts';
import { commands, get, LOCATIONS, type State, type Step, step } from '../../kit/index.ts';
import { callOff, payBack } from '../../kit/payments.ts';
import type { Recall } from './set-up.ts';

export const addTag = (state: State, id: string, tag: string): Step =>
  step(commands.updateCustomer, { id, tags: [...get(state, 'customers', id).tags, tag] });

export const withdraw = (id: string): Step => step(commands.updateVariant, { id, offered: false });

export function recallSteps(recall: Recall, state: State): Step[] {
  const { hold, open, shipped, quarantine, refunds, warned, tag, soldOut } = recall;
  return [
    step(commands.releaseHold, { id: hold.id }),
    step(commands.moveOrder, { id: open.moved.order.id, locationId: LOCATIONS.depot }),
    ...callOff(state, open.tooLarge.order),
    ...callOff(state, open.late.order),
    ...quarantine.map(({ id, quantity }) =>
      step(commands.moveBetweenStates, { id, from: 'available', to: 'qualityControl', quantity }),
    ),
    ...refunds.map(({ paymentId, value }) => payBack(paymentId, value - get(state, 'payments', paymentId).refunded)),
    escalate(shipped.overLimit.order.id, 'needs_approval', recall.logMail.threadId),
    ...warned.map(({ id }) => addTag(state, id, tag)),
    withdraw(soldOut.variantId),
  ];
}
