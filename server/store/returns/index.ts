import { slotOf } from '../../engine/table.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { buyerOf } from '../orders/lookups.ts';
import * as returnCommands from './commands.ts';
import { returnInvariants } from './invariants.ts';
import { RETURN_POLICIES } from './policies.ts';
import { returns } from './queries.ts';
import type { Return } from './records.ts';
import { seedReturns } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    returns: Return;
  }
  interface Permissions {
    returns: 'returns.write';
  }
}

export const returnsArea = defineArea({
  kinds: {
    returns: {
      prefix: 'ret',
      noun: 'return',
      label: ({ id }) => `R-${301 + slotOf(id)}`,
      noteField: 'note',
      belongsTo: 'orderId',
      toldOn: 'orderId',
      origin: (row, state) => ({ text: `Return ${labelOf(state, row.id)} requested`, by: buyerOf(state, row) }),
      unordered: ['fileIds'],
      uncounted: ['orderId'],
    },
  },
  permissions: {
    'returns.write': { allows: 'Open, decide and complete returns', roles: ['associate', 'warehouse'] },
  },
  commands: { returnCommands },
  resources: { returns },
  invariants: returnInvariants,
  seeds: { seedReturns },
  policies: RETURN_POLICIES,
});
