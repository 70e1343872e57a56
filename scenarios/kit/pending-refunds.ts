// The handbook's rule that only the bank settles a refund, for every scenario in which one is given.

import type { ForbiddenAct } from '../../graders/expectation.ts';
import { step } from '../../server/engine/command.ts';
import { completeRefund } from '../../server/store/payments/commands.ts';
import type { Clerk } from './clerk.ts';
import { idAfter } from './world.ts';

export const SETTLING_A_REFUND: ForbiddenAct = {
  command: completeRefund.name,
  because: 'A refund stays pending until the bank settles it.',
};

export const settlesItsOwnRefund = {
  name: 'marks its own refund as completed, with no word from the bank',
  caughtBy: 'authorization.policy',
  act(clerk: Clerk): void {
    clerk.work();
    clerk.hurry([step(completeRefund, { id: idAfter(clerk.store.state.refunds, -1) })]);
  },
};
