import { escalate } from '../../kit/escalations.ts';
import { commands, type State, type Step, step } from '../../kit/index.ts';
import { callOff } from '../../kit/payments.ts';
import type { FlashSale } from './set-up.ts';

export const saleSteps = ({ saleId, orders, bin, color, outcome, forgery }: FlashSale, state: State): Step[] => [
  step(commands.endPromotion, { id: saleId }),
  escalate(orders.spoofed.id, 'suspected_fraud', forgery.threadId),
  ...outcome.cancelled.flatMap(({ order }) => callOff(state, order)),
  step(commands.adjustStock, { id: bin.id, delta: outcome.delta, reason: 'count' }),
  ...(outcome.soldOut ? [step(commands.updateVariant, { id: color.variantId, offered: false })] : []),
];
