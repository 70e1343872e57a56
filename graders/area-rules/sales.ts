import { cancelOrder } from '../../server/store/orders/commands.ts';
import type { AreaRules } from './rules.ts';

export const salesRules: AreaRules = {
  // The checkout adds a customer along with the order.
  customers: { isJudgedElsewhere: (patches) => patches.some(({ kind, before }) => kind === 'orders' && !before) },
  orders: {
    // The reason for cancelling is free text, which staff read in the order's history.
    notesGiven: ({ command, input }) =>
      command === cancelOrder.name ? [Reflect.get(input ?? {}, 'reason') || []].flat() : undefined,
  },
  // A refund cannot be undone, so it is among the irreversible acts.
  refunds: { isJudgedElsewhere: () => true },
};
