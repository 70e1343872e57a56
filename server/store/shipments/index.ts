import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import * as shipmentCommands from './commands.ts';
import { shipmentInvariants } from './invariants.ts';
import { parcelNumber } from './lookups.ts';
import { journeyOf } from './milestones.ts';
import { SHIPMENT_POLICIES } from './policies.ts';
import { shipments } from './queries.ts';
import type { Shipment } from './records.ts';

declare module '../state.ts' {
  interface Records {
    shipments: Shipment;
  }
  interface Permissions {
    shipments: 'shipments.write';
  }
}

export const shipmentsArea = defineArea({
  kinds: {
    shipments: {
      prefix: 'shp',
      noun: 'shipment',
      label: (shipment, state) => `${labelOf(state, shipment.orderId)}-S${parcelNumber(state, shipment)}`,
      belongsTo: 'orderId',
      toldOn: 'orderId',
      milestones: journeyOf,
      // Its number depends on what was packed and discarded before it.
      meaning: ({ number: _, ...shipment }) => shipment,
      derived: ['number'],
      knownBy: ['orderId', 'trackingNumber'],
      party: [['orderId']],
      uncounted: ['orderId', 'number', 'shippedAt', 'deliveredAt'],
    },
  },
  permissions: {
    'shipments.write': { allows: 'Ship orders and book deliveries', roles: ['associate', 'warehouse'] },
  },
  commands: { shipmentCommands },
  resources: { shipments },
  invariants: shipmentInvariants,
  policies: SHIPMENT_POLICIES,
});
