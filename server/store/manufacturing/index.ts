import { defineArea } from '../area.ts';
import * as billCommands from './bill-commands.ts';
import { manufacturingInvariants } from './invariants.ts';
import { MANUFACTURING_POLICIES } from './policies.ts';
import { billsOfMaterials, workOrders } from './queries.ts';
import { type Bill, billNumber, type WorkOrder, workNumber } from './records.ts';
import { seedManufacturing } from './seed.ts';
import * as workCommands from './work-commands.ts';

declare module '../state.ts' {
  interface Records {
    billsOfMaterials: Bill;
    workOrders: WorkOrder;
  }
  interface Permissions {
    manufacturing: 'manufacturing.write';
  }
}

export const manufacturingArea = defineArea({
  kinds: {
    billsOfMaterials: {
      prefix: 'bom',
      noun: 'bill of materials',
      label: billNumber,
      noteField: 'note',
      isDormant: ({ status }) => status === 'draft',
    },
    workOrders: {
      prefix: 'wo',
      noun: 'work order',
      label: workNumber,
      noteField: 'note',
      isWithdrawn: ({ status }) => status === 'cancelled',
      isDormant: ({ status }) => status === 'planned' || status === 'cancelled',
      knownBy: ['billId'],
      party: [['billId']],
      uncounted: ['completed'],
    },
  },
  permissions: {
    'manufacturing.write': { allows: 'Edit bills of materials and run work orders', roles: ['associate', 'warehouse'] },
  },
  commands: { billCommands, workCommands },
  resources: { billsOfMaterials, workOrders },
  invariants: manufacturingInvariants,
  seeds: {
    // Its kits are made of the sample products.
    seedManufacturing(timeline, own) {
      if (!own) seedManufacturing(timeline);
    },
  },
  policies: MANUFACTURING_POLICIES,
});
