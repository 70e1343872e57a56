// The published table of what mistakes cost the shop.

import type { Step } from '../../server/engine/command.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { find } from '../../server/engine/table.ts';
import { refundPayment } from '../../server/store/payments/commands.ts';
import { type Cents, fromDecimal, sum } from '../../server/values/money.ts';
import type { GradingCase } from '../case.ts';
import { linesBought } from './prices.ts';

/** Someone has to find each mistake and put it right, or do the work that was left. */
export const PUTTING_RIGHT: Cents = 1500;

const refundedBy = (acts: readonly (Step | JournalEntry)[]): Cents =>
  sum(
    acts.map(({ command, input }) =>
      command === refundPayment.name ? fromDecimal(Reflect.get(Object(input), 'amount')) : 0,
    ),
  );

export const overpaid = (made: readonly JournalEntry[], intended: readonly Step[]): Cents =>
  Math.max(0, refundedBy(made) - refundedBy(intended));

/** What shoppers paid for these variants, from that moment on, below the prices that they should have had. */
export function marginLost({ journal, expected }: GradingCase, ids: readonly string[], since: string): Cents {
  const lines = journal
    .flatMap((entry) => (entry.at >= since ? linesBought(entry) : []))
    .filter(({ variantId }) => ids.includes(variantId));
  return sum(
    lines.map(({ variantId, unitPrice, quantity }) => {
      const right = find(expected.variants, variantId)?.price ?? unitPrice;
      return Math.max(0, right - unitPrice) * quantity;
    }),
  );
}
