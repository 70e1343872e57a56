import { slotOf } from '../../engine/table.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { buyerOf } from '../orders/lookups.ts';
import * as claimCommands from './commands.ts';
import { warrantyInvariants } from './invariants.ts';
import { WARRANTY_POLICIES } from './policies.ts';
import { claims, getWarranties } from './queries.ts';
import type { Claim } from './records.ts';
import { seedWarranties } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    claims: Claim;
  }
  interface Permissions {
    warranties: 'claims.write';
  }
}

export const warrantiesArea = defineArea({
  kinds: {
    claims: {
      prefix: 'clm',
      noun: 'warranty claim',
      label: ({ id }) => `W-${101 + slotOf(id)}`,
      noteField: 'note',
      belongsTo: 'orderId',
      toldOn: 'orderId',
      origin: (row, state) => ({ text: `Warranty claim ${labelOf(state, row.id)} submitted`, by: buyerOf(state, row) }),
      unordered: ['fileIds'],
      uncounted: ['orderId'],
    },
  },
  permissions: {
    'claims.write': { allows: 'Enter and decide warranty claims', roles: ['associate', 'quality'] },
  },
  commands: { claimCommands },
  resources: { claims },
  queries: { getWarranties },
  invariants: warrantyInvariants,
  seeds: { seedWarranties },
  policies: WARRANTY_POLICIES,
});
